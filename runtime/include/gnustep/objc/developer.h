/* libobjc2 can reload a class that is loaded twice. objro cannot: the first one keeps the name. */
#ifndef OBJRO_GNUSTEP_DEVELOPER_H
#define OBJRO_GNUSTEP_DEVELOPER_H

#include <objc/objc.h>

enum objc_developer_mode_np { objc_developer_mode_user, objc_developer_mode_developer };

/* If it is asked for the second mode, it says that there is none. */
OBJC_EXPORT void objc_setDeveloperMode_np(enum objc_developer_mode_np mode);

#endif
