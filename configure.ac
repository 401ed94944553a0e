AC_PREREQ([2.69])
AC_INIT([Turnpost], [0.1.0], [], [turnpost])
dnl The date of this version, for the manual pages and the Debian package. Change the two together.
AC_SUBST([VERSION_DATE], [2026-12-25])
AC_CONFIG_SRCDIR([src/games/api/game.h])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB

AC_CHECK_FUNC([posix_spawn_file_actions_addclosefrom_np], [],
	[AC_MSG_ERROR([Turnpost needs glibc 2.34 or later])])
dnl Pipelines came with libpq 14. The server may be older.
PKG_CHECK_MODULES([DEPS], [libmicrohttpd libcurl libpq >= 14 libsodium gmime-3.0 gio-2.0 gnutls
	gumbo icu-i18n jansson md4c-html cairo libpng libseccomp libarchive lua5.4])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [],
	[AC_MSG_WARN([cmocka is missing: "make check" will not build])])
dnl Our warnings are not the libraries' business.
DEPS_CFLAGS=`echo " $DEPS_CFLAGS" | sed 's/ -I/ -isystem /g'`

AC_ARG_VAR([PG_BINDIR], [folder of initdb and pg_ctl, for the embedded database])
AS_IF([test -z "$PG_BINDIR"], [PG_BINDIR=`pg_config --bindir 2>/dev/null`])

AC_ARG_VAR([PYTHON], [Python 3 with pytest and aiosmtpd, for the end-to-end tests])
AC_PATH_PROG([PYTHON], [python3], [python3], [/usr/bin$PATH_SEPARATOR$PATH])

dnl TURNPOST_TRY_FLAG(VARIABLE, FLAG) appends FLAG to VARIABLE if the toolchain takes it.
AC_DEFUN([TURNPOST_TRY_FLAG], [
	AC_MSG_CHECKING([whether $CC takes $2])
	saved_CFLAGS=$CFLAGS
	CFLAGS="$CFLAGS -Werror $2"
	AC_LINK_IFELSE([AC_LANG_SOURCE([int main(void) { return 0; }])],
		[AC_MSG_RESULT([yes]); $1="$$1 $2"], [AC_MSG_RESULT([no])])
	CFLAGS=$saved_CFLAGS
])

TURNPOST_CFLAGS="-std=c11 -pthread -Wall -Wextra -Wshadow -Wformat=2 -Wvla"
TURNPOST_CFLAGS="$TURNPOST_CFLAGS -Wstrict-prototypes -Wmissing-prototypes"
TURNPOST_CFLAGS="$TURNPOST_CFLAGS -Wno-missing-field-initializers"
TURNPOST_TRY_FLAG([TURNPOST_CFLAGS], [-fstack-protector-strong])
TURNPOST_TRY_FLAG([TURNPOST_CFLAGS], [-fstack-clash-protection])
TURNPOST_TRY_FLAG([TURNPOST_CFLAGS], [-fcf-protection])
TURNPOST_TRY_FLAG([TURNPOST_CFLAGS], [-fPIE])
TURNPOST_TRY_FLAG([TURNPOST_LDFLAGS], [-fPIE -pie])
TURNPOST_TRY_FLAG([TURNPOST_LDFLAGS], [-Wl,-z,relro,-z,now,-z,noexecstack])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [TURNPOST_CFLAGS="$TURNPOST_CFLAGS -Werror"])

AC_ARG_ENABLE([sanitizers], [AS_HELP_STRING([--enable-sanitizers@<:@=thread@:>@],
	[build with ASan and UBSan, or with ThreadSanitizer])])
AS_CASE([$enable_sanitizers],
	[yes], [TURNPOST_CFLAGS="$TURNPOST_CFLAGS -fsanitize=address,undefined -fno-sanitize-recover=all"
		TURNPOST_CFLAGS="$TURNPOST_CFLAGS -fno-omit-frame-pointer"],
	[thread], [TURNPOST_CFLAGS="$TURNPOST_CFLAGS -fsanitize=thread"],
	[TURNPOST_TRY_FLAG([TURNPOST_CFLAGS], [-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2])])

AC_SUBST([TURNPOST_CFLAGS])
AC_SUBST([TURNPOST_LDFLAGS])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
