#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file_logged.h"
#include "base/log.h"
#include "cli/proof/player_key.h"
#include "cli/subcommands.h"
#include "table/request/signing.h"

#define TERMS 3

static const struct flag flags[] = {
	PLAYER_KEY_FLAG,
	{"counter", "N", "must rise within a phase (default: the time in milliseconds)"},
	{0},
};

static bool read_terms(const struct arguments *arguments, struct signed_text *text)
{
	const char **words = arguments->words.items,
		   *counter = arguments_flag(arguments, "counter");

	text->uid = text_lower(arguments->arena, words[0]);
	text->counter = g_get_real_time() / G_TIME_SPAN_MILLISECOND;
	if (counter && !text_number(counter, 1, INT64_MAX, &text->counter)) {
		log_error("--counter takes a whole number from 1 up");
		return false;
	}
	if (*text->uid && !text->uid[strspn(text->uid, "0123456789abcdef")] &&
	    text_number(words[1], 1, LAST_SEAT, &text->seat) &&
	    text_number(words[2], 1, INT32_MAX, &text->phase_id))
		return true;
	log_error("copy GAME-ID, SEAT and PHASE from the foot of your latest mail");
	return false;
}

/* Returns NULL after logging why there is none. */
static const char *read_text(const struct arguments *arguments)
{
	struct arena *arena = arguments->arena;
	struct buffer typed = {arena};

	if (arguments->words.count > TERMS) {
		buffer_add(&typed, strings_join(arena, strings_from(arguments->words, TERMS), " "));
	} else {
		if (isatty(STDIN_FILENO))
			fputs("Type your orders, then Ctrl-D on a line of its own.\n", stderr);
		if (!load_input("-", &typed))
			return NULL;
	}

	const char *text = text_trim(arena, text_clean(arena, buffer_text(&typed), typed.length));

	if (!*text)
		log_error("there is nothing to sign");
	return *text ? text : NULL;
}

static int sign(const struct arguments *arguments)
{
	struct arena *arena = arguments->arena;
	struct signed_text text = {0};
	struct signing_key key;

	if (!read_terms(arguments, &text))
		return EXIT_USAGE;
	if (!player_key_read(arena, player_key_path(arguments), &key) ||
	    !(text.text = read_text(arguments)))
		return EXIT_FAILURE;
	text.moves = signing_moves(arena, text.text);
	puts(signed_text_seal(arena, &key, text));
	return EXIT_SUCCESS;
}

const struct subcommand sign_subcommand = {
	.name = "sign",
	.usage = "GAME-ID SEAT PHASE [TEXT]...",
	.summary = "sign a player's text, or standard input, and print the block to send",
	.flags = flags,
	.min_words = TERMS,
	.max_words = SIZE_MAX,
	.run = sign,
};
