# Races, the model test, faults, hardening and the stored format.
tests_suite_SOURCES += tests/stress/faults.c tests/stress/format.c tests/stress/hardening.c \
    tests/stress/model.c tests/stress/races.c
