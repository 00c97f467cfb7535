# The server under several times the load that it can take.

.PHONY: soak test-soak

SOAK_SECONDS ?= 120

$(BUILD)/soak: $(call test_objects,soak) \
		$(call objects,$(addprefix tests/support/,client.c process.c require.c))
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -ldeflate -lm -pthread

soak: ## 1,000 connections at four times capacity, for SOAK_SECONDS (the server's flags in ARGS)
	$(SETUP) build
	+$(SUBMAKE) all $(BUILD)/soak
	WORLDSEED=$(abspath $(BUILD)/worldseed) $(BUILD)/soak $(SOAK_SECONDS) '$(ARGS)'

test-soak: ## the same for a few seconds, without the checks that need time
	+$(SUBMAKE) soak SOAK_SECONDS=4
