# `make bench` times objro beside GCC's runtime. BENCH_FLAGS and BENCH_PEERS go to run.py.
EXTRA_DIST += $(addprefix tests/bench/,arc.m bench.h bench.m generate.py images.m load.m \
    run.py scale.m sends.m steady.m swift.m)

.PHONY: bench
bench: all
	rm -rf bench/objro
	$(srcdir)/tests/bench/run.py --folder bench $(BENCH_FLAGS) objro=$(abs_builddir)/objro-cc \
	    'gcc=gcc -fobjc-exceptions -lobjc' $(BENCH_PEERS)
