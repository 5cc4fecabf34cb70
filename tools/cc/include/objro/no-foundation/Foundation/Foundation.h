/* objro-cc puts this last on the search path of a file that cannot do without a Foundation. */
#error \
    "No Foundation is on the include path. objro runs GNUstep's: see gnustep.md in objro's manual."
