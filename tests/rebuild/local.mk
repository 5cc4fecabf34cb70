tests_suite_SOURCES += tests/rebuild/rebuild.c
EXTRA_DIST += tests/rebuild/builds.py tests/rebuild/made_up.py tests/rebuild/packages.py \
    tests/rebuild/plans.py tests/rebuild/project
