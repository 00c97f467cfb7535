# Tests, linters and the benchmark. The Makefile includes this file.

.PHONY: test check suites lint lint-only format sanitize test-determinism test-packaging test-image \
	golden golden-update bench bench-programs

SUITES := unit contract http
CHECK_FLAGS := $(call library_flags,check)
CHECK_LINKS := $(shell $(PKG_CONFIG) --libs check 2>/dev/null)
test_objects = $(call objects,$(call files,tests/$(1),*.c))
SUPPORT_OBJECTS := $(call test_objects,support)
PORTABLE_SUPPORT := $(call objects,tests/support/library.c tests/support/require.c)

$(BUILD)/objects/tests/%.o: EXTRA_FLAGS = $(LIBRARY_FLAGS) $(CHECK_FLAGS) -Wno-conversion \
	-Wno-gnu-zero-variadic-macro-arguments -Wno-unknown-warning-option

define suite_rule
$$(BUILD)/test-$(1): $$(call test_objects,$(1)) $$(call test_objects,runner) $$(SUPPORT_OBJECTS) \
		$$(SERVICE_OBJECTS) $$(GENERATOR_OBJECTS)
	$$(CC) $$(CFLAGS) $$(LDFLAGS) -o $$@ $$^ $$(CHECK_LINKS) $$(LIBRARY_LINKS)
endef
$(foreach suite,$(SUITES),$(eval $(call suite_rule,$(suite))))

# With libc alone, so that it can be built for another CPU.
$(BUILD)/test-golden: $(call test_objects,golden) $(PORTABLE_SUPPORT) $(GENERATOR_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lm

# ---- Benchmark

$(BUILD)/yardstick: tests/bench/yardstick.c
	$(CC) -O2 $(LIBRARY_FLAGS) -o $@ $< $(LIBRARY_LINKS)

$(BUILD)/bench: $(filter-out %/yardstick.o,$(call test_objects,bench)) $(PORTABLE_SUPPORT) \
		$(call objects,tests/support/client.c tests/support/process.c) $(SERVICE_OBJECTS) \
		$(GENERATOR_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARY_LINKS)

bench: ## measure speed and memory beside the peers (ONLY=word picks rows)
	$(SETUP) build bench
	$(SUBMAKE) all $(BUILD)/bench $(BUILD)/yardstick
	WORLDSEED=$(abspath $(BUILD)/worldseed) $(BUILD)/bench $(abspath $(BUILD)/yardstick) '$(ONLY)'
