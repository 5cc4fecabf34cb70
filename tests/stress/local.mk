# The model test, faults, hardening and the stored format.
tests_suite_SOURCES += tests/stress/faults.c tests/stress/hardening.c tests/stress/model.c
