BUILD_PACKAGES = binutils g++ libc6-dev pkg-config libssl-dev libsodium-dev libedit-dev libutf8proc-dev libdbus-1-dev

BINARY = .build/release/checkem
RELEASE = swift build -c release --static-swift-stdlib -Xswiftc -warnings-as-errors

.PHONY: build run demo

build:
	@.scripts/install-packages $(BUILD_PACKAGES)
	$(RELEASE) --product checkem

run: build
	@$(BINARY) shell

demo: build
	@$(BINARY) shell --demo
