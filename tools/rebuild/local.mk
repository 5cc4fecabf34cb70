# `objro rebuild`. The command finds its Python in rebuild/, beside clang's configuration files.
objro_SOURCES += tools/rebuild/command.c
rebuilddir = $(pkgdatadir)/rebuild
dist_rebuild_DATA = tools/rebuild/__main__.py tools/rebuild/build-source tools/rebuild/builder.py \
    tools/rebuild/catalog.py tools/rebuild/enter tools/rebuild/label.py tools/rebuild/machine.py \
    tools/rebuild/options.py tools/rebuild/plan.py tools/rebuild/private_apt.py \
    tools/rebuild/programs.py tools/rebuild/repository.py tools/rebuild/roots.py \
    tools/rebuild/stand_ins.py tools/rebuild/versions.py tools/rebuild/workshop.py

rebuild:
	$(AM_V_GEN)ln -sfn $(srcdir)/tools/rebuild $@
all-local: rebuild
CLEANFILES += rebuild

include tests/rebuild/local.mk
