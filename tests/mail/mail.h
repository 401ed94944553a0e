/* What the tests of incoming mail share. */
#ifndef TURNPOST_TESTS_MAIL_H
#define TURNPOST_TESTS_MAIL_H

#include "../unit/unit.h"
#include "model/mail_markers.h"

#define KEY "abcdefghijklmnopqrstuvwxyz234567"
#define SERVICE "turns@example.org"

#define ORDER_WORDS ((struct strings){(const char *[]){"accuse", "go", "play"}, 3})

#define ATTRIBUTION "On Fri, 8 Jan 2027 at 10:02, Turnpost <" SERVICE "> wrote:\n"
#define HEADER_BLOCK                                                                               \
	"From: Turnpost <" SERVICE ">\nSent: Friday, January 8, 2027 10:02 AM\n"                   \
	"To: one@example.net\nSubject: ark: day 3\n\n"

#define OUR_BODY "You are a cyborg.\n\nFor example: go council; accuse 3 red blue\n\n"
#define OUR_FOOTER MARK_KEY_OPEN KEY MARK_KEY_CLOSE "\n" MARK_CLOSE "\n"
#define OUR_MAIL MARK_OPEN "\n" OUR_BODY OUR_FOOTER
#define OUR_MAIL_QUOTED                                                                            \
	"> " MARK_OPEN "\n> You are a cyborg.\n>\n> " MARK_KEY_OPEN KEY MARK_KEY_CLOSE             \
	"\n> " MARK_CLOSE "\n"
#define OUR_HTML                                                                                   \
	"<p>" MARK_OPEN "</p><p>You are a cyborg.</p><p>" MARK_KEY_OPEN KEY MARK_KEY_CLOSE         \
	"</p><p>" MARK_CLOSE "</p>"

#endif
