#include "games/mafia/rules/setup/options.h"

#include "base/time/instant.h"

#define MAX_SETUP_BYTES 50000
#define MAX_CAST_BYTES 2000
#define LONGEST_PHASE (365 * DAY)
#define USUAL_SETUP "classic"

static const struct message *judge_setup(struct arena *arena, const char *text)
{
	return mf_setup_read(arena, text, (struct overrides){0}, NEW(arena, struct mf_setup));
}

static const struct message *judge_new_setup(struct arena *arena, const char *text)
{
	struct mf_setup *setup = NEW(arena, struct mf_setup);
	const struct message *wrong = mf_setup_read(arena, text, (struct overrides){0}, setup);

	return wrong ? wrong : setup->doubt;
}

const struct option_spec mf_options[] = {
	{"setup", OPTION_DOCUMENT, USUAL_SETUP, .max = MAX_SETUP_BYTES,
	 .words =
		 "classic werewolf ballot c9 f11 matrix6 newd3 mountainous nightless whiteflag lovers vengeful friends-and-enemies jungle-republic fire-and-ice village",
	 .help = "mafia.option.setup", .folder = "src/games/mafia/setups", .judge = judge_setup,
	 .judge_new = judge_new_setup},
	{"cast", OPTION_SECRET_LINE, .max = MAX_CAST_BYTES, .help = "mafia.option.cast"},
	{"day", OPTION_DURATION, NULL, 1, LONGEST_PHASE, .help = "mafia.option.day"},
	{"night", OPTION_DURATION, NULL, 1, LONGEST_PHASE, .help = "mafia.option.night"},
	{"roles", OPTION_WORD, .words = "open closed", .help = "mafia.option.roles"},
	{"death", OPTION_WORD, .words = "role team nothing", .help = "mafia.option.death"},
	{"start", OPTION_WORD, .words = "day night", .help = "mafia.option.start"},
	{"deal", OPTION_WORD, .words = "drawn listed", .help = "mafia.option.deal"},
	{0},
};

/* The option has the name of its phase. */
static const struct message *set_period(struct arena *arena, const struct facts *given,
					const char *option, struct mf_setup *setup)
{
	if (!facts_get(given, option))
		return NULL;
	for (struct phase *phase = setup->phases; phase < setup->phases + setup->phase_count;
	     phase++) {
		if (text_equal(mf_fold(arena, phase->name), option)) {
			phase->period = option_seconds(given, option);
			return NULL;
		}
	}
	return MESSAGE(arena, "mafia.option.no-phase", ARG_TEXT("name", option));
}

const struct message *mf_read_options(struct arena *arena, const struct game_setup *game_setup,
				      struct mf_setup **setup)
{
	const struct facts *given = &game_setup->options;
	struct overrides overrides = {options_secret_line(arena, given, "cast"),
				      facts_get(given, "start"),
				      facts_get(given, "deal"),
				      facts_get(given, "roles"),
				      facts_get(given, "death"),
				      .rules_version = game_setup->rules_version};
	/* A cast alone is a whole game. */
	const char *text = overrides.cast && option_is(given, "setup", USUAL_SETUP)
				   ? ""
				   : options_document(arena, mf_options, given);

	*setup = NEW(arena, struct mf_setup);

	const struct message *wrong = mf_setup_read(arena, text, overrides, *setup);

	(*setup)->shipped |= options_name_document(mf_options, given);
	if (!wrong)
		wrong = set_period(arena, given, "day", *setup);
	return wrong ? wrong : set_period(arena, given, "night", *setup);
}
