PREFIX ?= /usr/local
FUZZ_SECONDS ?= 300
SEEDS ?= 1000

# Debian's zsh and fish look in different folders for packaged and for local completions.
BASH_COMPLETIONS ?= $(PREFIX)/share/bash-completion/completions
ZSH_COMPLETIONS ?= $(PREFIX)/share/zsh/$(if $(filter /usr,$(PREFIX)),vendor-completions,site-functions)
FISH_COMPLETIONS ?= $(PREFIX)/share/fish/vendor_completions.d
MANUALS = checkem.1 checkem-vault.5 checkem-patterns.7 checkem-import.7
manual_path = $(DESTDIR)$(PREFIX)/share/man/man$(subst .,,$(suffix $(1)))/$(1)

BUILD_PACKAGES = g++ libarchive-dev libargon2-dev libdbus-1-dev libedit-dev libexpat1-dev libjpeg-dev libmd-dev \
	libpng-dev libqrencode-dev libsodium-dev libssl-dev libutf8proc-dev libzbar-dev libzstd-dev pkg-config
TEST_PACKAGES = age bash-completion dbus direnv dunst faketime fish fonts-dejavu-core fzf git gpg gpg-agent imagemagick \
	keepassxc kitty-shell-integration libarchive-tools libpam-google-authenticator libpam-wrapper oathtool \
	openssh-server pass pass-extension-otp pinentry-curses pinentry-fltk procps python3 python3-argon2 \
	python3-cryptography python3-dbusmock python3-nacl qemu-user rofi rsync strace tmux tzdata xauth xclip xdotool xsel \
	xvfb zbar-tools zsh
LINT_PACKAGES = fish mandoc python3 shellcheck tmux zsh
BENCH_PACKAGES = fish fonts-dejavu-core imagemagick libpam-google-authenticator libpam-wrapper oathtool openssh-server \
	pass pass-extension-otp procps python3 time zbar-tools zsh

# Adds the benchmark and the fuzzer to the package, so that `make test` and `make lint` check them too.
export CHECKEM_DEVELOPER_TOOLS = 1

# The tests have a build folder of their own, so that they can be built while the program is.
TEST_BUILD = .build/tests
# The compiler spends a tenth of its time in malloc and page faults, which these settings of glibc's save.
QUICK_MALLOC = GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.tcache_count=4096
CHECKED = --scratch-path $(TEST_BUILD) -Xswiftc -warnings-as-errors -debug-info-format none -Xswiftc -index-ignore-system-modules
BINARY = .build/release/checkem
VERSION = $(shell sed -n 's/.* let version: String = "\(.*\)"/\1/p' Sources/Commands/Application.swift)
SOURCES = Package.swift $(shell find Sources -type f)
HOOKS = Sources/Agent/Hooks
SCRIPTS = .ci/run $(filter-out %.py %-flags,$(wildcard .scripts/*)) completions/checkem.bash $(wildcard $(HOOKS)/*.bash)

.PHONY: tools build run demo build-tests test test-unit test-install test-bare model lint format bench fuzz man picture \
	install install-data uninstall deb dist dist-arm clean

tools:
	@.scripts/install-swift
	@.scripts/install-packages $(BUILD_PACKAGES)

build: tools
	$(QUICK_MALLOC) .scripts/build --product checkem

run: build
	@$(BINARY) shell

demo: build
	@$(BINARY) shell --demo

# It gives way to the program, whose modules have to be compiled one after another.
build-tests: tools
	$(QUICK_MALLOC) nice swift build --build-tests $(CHECKED)

test: tools
	@.scripts/install-packages $(TEST_PACKAGES)
	$(MAKE) --jobs 2 --no-print-directory build build-tests
	CHECKEM_BINARY=$(abspath $(BINARY)) TESTS_NEED_TOOLS=1 \
		$(if $(FILTER),swift test --scratch-path $(TEST_BUILD) --skip-build --filter '$(FILTER)',.scripts/run-tests $(TEST_BUILD))

test-unit: tools
	swift test $(CHECKED) --filter '^UnitTests\.'

test-install:
	@.scripts/install-packages bash-completion fish git zsh
	.scripts/test-install

test-bare: dist
	@.scripts/install-packages debian-archive-keyring debootstrap git
	.scripts/test-bare .build/checkem-$(VERSION)-$$(uname -m).tar.gz

model: tools
	MODEL_SEEDS=$(SEEDS) swift test $(CHECKED) --filter ModelTests

lint:
	@.scripts/install-packages $(LINT_PACKAGES)
	swift format lint --strict --recursive --parallel Package.swift Sources Tests
	python3 .scripts/check-imports.py
	shellcheck $(SCRIPTS)
	$(foreach script,$(wildcard $(HOOKS)/*.zsh) completions/_checkem,zsh -n $(script) &&) true
	$(foreach script,$(wildcard $(HOOKS)/*.fish) completions/*.fish,fish --no-execute $(script) && fish_indent --check $(script) &&) true
	tmux -L checkem-lint -f /dev/null start-server \; source-file -n $(wildcard $(HOOKS)/*.tmux)
	mandoc -T lint $(addprefix man/,$(MANUALS))

format:
	swift format --in-place --recursive --parallel Package.swift Sources Tests

bench: build
	@.scripts/install-packages $(BENCH_PACKAGES)
	.scripts/build --product checkem-bench
	CHECKEM_BINARY=$(abspath $(BINARY)) .build/release/checkem-bench $(PARTS)

fuzz: tools
	swift build -c release --scratch-path .build/fuzz --sanitize address --sanitize fuzzer -Xswiftc -DFUZZING \
		--product checkem-fuzz
	.scripts/fuzz .build/fuzz/release/checkem-fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

man:
	REWRITE_MANUALS=1 $(MAKE) test FILTER=ManualTests

picture: build
	@.scripts/install-packages libpam-google-authenticator libpam-wrapper openssh-server python3 tmux
	python3 .scripts/picture.py $(BINARY) docs/checkem.svg

# Builds only if the program is out of date, so that `sudo make install` works without Swift on root's PATH.
$(BINARY): $(SOURCES)
	$(MAKE) build
	@touch $(BINARY)

install: $(BINARY) install-data
	install -D -s -m 755 $(BINARY) "$(DESTDIR)$(PREFIX)/bin/checkem"

install-data:
	install -D -m 644 completions/checkem.bash "$(DESTDIR)$(BASH_COMPLETIONS)/checkem"
	install -D -m 644 completions/_checkem "$(DESTDIR)$(ZSH_COMPLETIONS)/_checkem"
	install -D -m 644 completions/checkem.fish "$(DESTDIR)$(FISH_COMPLETIONS)/checkem.fish"
	$(foreach page,$(MANUALS),install -D -m 644 man/$(page) "$(call manual_path,$(page))" &&) true

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/checkem" "$(DESTDIR)$(BASH_COMPLETIONS)/checkem" \
		"$(DESTDIR)$(ZSH_COMPLETIONS)/_checkem" "$(DESTDIR)$(FISH_COMPLETIONS)/checkem.fish" \
		$(foreach page,$(MANUALS),"$(call manual_path,$(page))")

deb: tools
	@.scripts/install-packages dpkg-dev
	.scripts/make-deb $(VERSION)

dist: tools
	.scripts/make-dist $(VERSION)

dist-arm: tools
	@.scripts/install-packages mmdebstrap
	.scripts/make-dist-arm $(VERSION) $(BUILD_PACKAGES)

clean:
	rm -rf .build
