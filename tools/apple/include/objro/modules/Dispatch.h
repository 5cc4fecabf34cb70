/* The module Dispatch. A module map cannot name a header by the search path. */
#include <dispatch/dispatch.h>
