# objro's dump, verify, stat and run commands.
