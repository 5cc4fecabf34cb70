/* objro-cc puts this last on the search path of a file that cannot do without a Foundation. */
#error \
    "No Foundation is on the include path. objro runs GNUstep's: use -framework Foundation, or the flags of gnustep-config. To get it on Debian, run `objro rebuild --install libgnustep-base-dev`; otherwise see gnustep.md in objro's manual."
