# The files of docker/, with real processes on loopback.

.PHONY: test-fleet

test-fleet: ## HAProxy, Redis and two replicas under load, while replicas die (KILLS=N for more)
	$(SETUP) build node fleet
	+$(SUBMAKE) all $(NODE_MODULES)
	WORLDSEED=$(abspath $(BUILD)/worldseed) node --test --test-reporter=spec \
		$(wildcard tests/fleet/*$(ONLY)*.test.js)
