#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/file_logged.h"
#include "base/log.h"
#include "cli/subcommands.h"
#include "i18n/language.h"
#include "referee/script.h"
#include "render/picture/png.h"
#include "render/picture/svg.h"

#define MAX_BOT_PHASES 10000

static bool run_script(struct arena *arena, const char *path, struct referee *referee)
{
	struct buffer script = {arena};

	if (!load_input(path, &script))
		return false;
	if (!text_equal(path, "-"))
		referee->folder = arena_adopt(arena, g_path_get_dirname(path), g_free);

	struct strings lines =
		text_split(arena, text_clean(arena, buffer_text(&script), script.length), '\n');

	/* This makes the referee take up any last edits, and object if there is no game. */
	PUSH(arena, lines, "facts public");
	for (size_t i = 0; i < lines.count; i++) {
		struct answer answer = referee_answer(arena, referee, lines.items[i]);

		if (answer.verdict == VERDICT_REFUSED || answer.verdict == VERDICT_FAILED) {
			log_error("%s:%zu: %s", path, i + 1 - (i + 1 == lines.count),
				  answer.reason);
			return false;
		}
	}
	return referee->match.match_setup.game != NULL;
}

static bool let_bots_play(const struct arguments *arguments, struct match *match)
{
	int64_t phases = 0;

	if (!arguments_number(arguments, "bots", 0, MAX_BOT_PHASES, &phases))
		return false;
	while (phases-- && !match_is_over(match)) {
		const struct message *wrong = match_let_bots_play(match);

		if (wrong) {
			fail_with(arguments->arena, wrong);
			return false;
		}
	}
	return true;
}

static bool reports_failure(struct arena *arena)
{
	const struct message *failure = match_take_failure(arena);

	if (failure)
		fail_with(arena, failure);
	return failure;
}

static const struct picture *drafted(struct arena *arena, const struct game_views *views,
				     const struct game_view *view, const char *clicks)
{
	struct draft draft = {0};
	bool is_followed = views->follow_clicks &&
			   views->follow_clicks(arena, view, text_words(arena, clicks), &draft);

	if (reports_failure(arena))
		return NULL;
	if (is_followed)
		return draft.picture;
	log_error("this viewer cannot make these clicks");
	return NULL;
}

static const struct picture *chosen_picture(const struct arguments *arguments,
					    const struct match *match)
{
	struct arena *arena = arguments->arena;
	const struct game *game = match->match_setup.game;
	const char *who = arguments_flag(arguments, "viewer");
	const char *clicks = arguments_flag(arguments, "clicks");
	enum depth depth = arguments_flag(arguments, "recent") ? DEPTH_RECENT : DEPTH_WHOLE;
	viewer_t viewer = VIEWER_PUBLIC;
	int64_t number = 1;

	if (who && !viewer_read(who, match->match_setup.setup.seats, &viewer)) {
		log_error("--viewer takes public, gm or a seat from 1 to %d",
			  match->match_setup.setup.seats);
		return NULL;
	}

	const struct game_view *view = game->rules->view(arena, match->state, viewer);

	if (clicks)
		return drafted(arena, game->views, view, clicks);

	struct pictures pictures = view_pictures(arena, game->views, view, depth);

	if (reports_failure(arena))
		return NULL;
	if (!pictures.count) {
		log_error("%s has no pictures", game->id);
		return NULL;
	}
	if (!arguments_number(arguments, "picture", 1, (int64_t)pictures.count, &number))
		return NULL;
	return pictures.items[number - 1];
}

static bool write_picture(const struct arguments *arguments, const char *game,
			  const struct picture *picture)
{
	struct arena *arena = arguments->arena;
	const char *path = arguments->words.items[0], *nicks = arguments_flag(arguments, "nicks");
	struct reader reader = {.game = game};

	if (nicks)
		reader.nicks = text_words(arena, text_clean(arena, nicks, strlen(nicks)));
	language_use(language_find(arguments_flag(arguments, "language")));
	if (text_ends(path, ".png")) {
		struct png png = picture_png(arena, picture, &reader);

		return save_file(path, png.bytes, png.size, PUBLIC_FILE);
	}

	const char *svg = svg_document(arena, picture, &reader);

	return save_file(path, svg, strlen(svg), PUBLIC_FILE);
}

static int run(const struct arguments *arguments)
{
	struct strings words = arguments->words;
	const char *language = arguments_flag(arguments, "language");
	struct referee referee = {0};
	const struct picture *picture = NULL;

	if (!text_ends(words.items[0], ".svg") && !text_ends(words.items[0], ".png")) {
		log_error("the name of the picture must end in .svg or .png");
		return EXIT_USAGE;
	}
	if (language && !language_find(language)) {
		log_error("--language takes one of: " LANGUAGE_CODES);
		return EXIT_USAGE;
	}
	if (run_script(arguments->arena, words.count > 1 ? words.items[1] : "-", &referee) &&
	    let_bots_play(arguments, &referee.match))
		picture = chosen_picture(arguments, &referee.match);

	bool written =
		picture &&
		write_picture(arguments, referee.match.match_setup.game->views->game_id, picture);

	referee_close(&referee);
	return written ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const struct flag flags[] = {
	{"viewer", "WHO", "a seat, gm or public (the default)"},
	{"picture", "N", "which of the game's pictures (1)"},
	{"recent", NULL, "draw as for mail, with only the recent past"},
	{"bots", "N", "let bots play N phases after the script"},
	{"clicks", "'NAME...'", "draw the orders that these clicks of the viewer would make"},
	{"language", "CODE", "one of: " LANGUAGE_CODES},
	{"nicks", "'NICK...'", "name the seats"},
	{0},
};

const struct subcommand draw_subcommand = {
	.name = "draw",
	.usage = "PICTURE.svg|PICTURE.png [SCRIPT]",
	.summary = "draw the position that a referee's script ends in",
	.flags = flags,
	.min_words = 1,
	.max_words = 2,
	.run = run,
};
