# The scripts for gdb and lldb.
dist_pkgdata_DATA = tools/debug/objro-gdb.py tools/debug/objro_lldb.py \
    tools/debug/objro_commands.py tools/debug/objro_decode.py tools/debug/objro_layout.py \
    tools/debug/objro_gdb_inferior.py tools/debug/objro_gdb_step.py \
    tools/debug/objro_literals.py tools/debug/objro_messages.py \
    tools/debug/objro_stepping.py tools/debug/objro_tracing.py

# gdb looks for a script that is named after the library's real path.
GDB_HOOK = $(DESTDIR)$(datadir)/gdb/auto-load$(libdir)/libobjro.so.$(RUNTIME_ABI).0.0-gdb.py
install-gdb-hook:
	$(MKDIR_P) '$(dir $(GDB_HOOK))'
	ln -sfr '$(DESTDIR)$(pkgdatadir)/objro-gdb.py' '$(GDB_HOOK)'
uninstall-gdb-hook:
	rm -rf '$(GDB_HOOK)' '$(DESTDIR)$(pkgdatadir)/__pycache__'
install-data-local: install-gdb-hook
uninstall-local: uninstall-gdb-hook
.PHONY: install-gdb-hook uninstall-gdb-hook
