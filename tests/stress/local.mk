# Races, the model test, faults, damaged and unusual files, hardening and the stored format.
tests_suite_SOURCES += tests/stress/faults.c tests/stress/fields.c tests/stress/format.c \
    tests/stress/hardening.c tests/stress/model.c tests/stress/plain_objects.c \
    tests/stress/races.c tests/stress/send_types.c
