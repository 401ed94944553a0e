# One make for the whole tree. Each folder lists its own files in local.am.

AM_CPPFLAGS = -D_GNU_SOURCE -DPG_BINDIR='"$(PG_BINDIR)"' -I$(srcdir)/src $(DEPS_CFLAGS)
AM_CFLAGS = $(TURNPOST_CFLAGS)
AM_LDFLAGS = $(TURNPOST_LDFLAGS)
ARFLAGS = cr
LDADD = libturnpost.a $(DEPS_LIBS) -lm

bin_PROGRAMS = turnpost
turnpost_SOURCES =
noinst_LIBRARIES = libturnpost.a
libturnpost_a_SOURCES =
nodist_libturnpost_a_SOURCES = embedded.c

# Files compiled into the program; see src/base/assets.h.
ASSETS = contrib/engines/goldrush/goldrush

check_PROGRAMS =
TESTS = $(check_PROGRAMS)
TEST_LIBS = $(LDADD) $(CMOCKA_LIBS)
EXTRA_DIST = $(ASSETS) CHANGELOG.md LICENSE README.md contrib doc
CLEANFILES = embedded.c

embedded.c: $(ASSETS) contrib/helpers/embed Makefile
	$(AM_V_GEN)(cd $(srcdir) && $(SHELL) contrib/helpers/embed $(ASSETS)) >$@.new && mv $@.new $@

nodist_man_MANS = turnpost.1 turnpost.conf.5
CLEANFILES += $(nodist_man_MANS)
$(nodist_man_MANS): turnpost$(EXEEXT) Makefile
	$(AM_V_GEN)./turnpost$(EXEEXT) manual $@ $(VERSION_DATE) >$@.new && mv $@.new $@

EXAMPLES = engines nginx.conf postfix systemd

install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(docdir)/examples"
	cp -R $(srcdir)/doc/. $(srcdir)/LICENSE "$(DESTDIR)$(docdir)"
	for each in $(EXAMPLES); do cp -R $(srcdir)/contrib/$$each "$(DESTDIR)$(docdir)/examples"; done
	chmod -R u+w,go+rX "$(DESTDIR)$(docdir)"

uninstall-local:
	cd $(srcdir)/doc && for each in * LICENSE examples; do rm -rf "$(DESTDIR)$(docdir)/$$each"; done

installcheck-local:
	$(srcdir)/contrib/helpers/play-installed "$(DESTDIR)$(bindir)/turnpost"

include src/base/local.am
include src/i18n/local.am
include src/files/local.am
include src/model/local.am
include src/proof/local.am
include src/sandbox/local.am
include src/games/local.am
include src/referee/local.am
include src/engine/local.am
include src/store/local.am
include src/table/local.am
include src/render/local.am
include src/mail/local.am
include src/web/local.am
include src/daemon/local.am
include src/cli/local.am
include sql/local.am
include templates/local.am
include tests/local.am
include tests/bench/local.am
