#include "web/setup/preview.h"

#include "model/address_list.h"
#include "render/wording.h"
#include "table/letters/terms.h"
#include "table/play/game_options.h"
#include "web/http/layout.h"
#include "web/setup/edits.h"

/* A draft whose options are sound. */
struct plan {
	const struct setup_draft *draft;
	struct game_setup setup;
	struct facts settings;
	struct outline outline;
};

static const struct message *read_plan(struct plan *plan)
{
	struct arena *arena = plan->draft->arena;
	const struct game *game = plan->draft->game;
	struct strings words = {0};
	struct game_row row = {0};
	const struct message *wrong = draft_options(plan->draft, &words);

	if (wrong || (wrong = game_options_read(arena, game, words, (struct facts){0}, &row)) ||
	    (wrong = facts_read(arena, row.options, &plan->setup.options)) ||
	    (wrong = facts_read(arena, row.settings, &plan->settings)))
		return draft_reword(plan->draft, wrong);
	plan->outline = game_outline(arena, game, &plan->setup);
	return NULL;
}

static bool master_plays(const struct setup_draft *draft)
{
	return *text_trim(draft->arena, draft_field(draft, "nick"));
}

/* If all who are invited accept. What cannot be read yet counts for nobody. */
static int64_t players_listed(const struct setup_draft *draft)
{
	struct arena *arena = draft->arena;
	struct strings invited = {0};
	int64_t bots;

	if (address_list_read(arena, draft_field(draft, "addresses"), &invited))
		invited.count = 0;
	if (!text_number(text_trim(arena, draft_field(draft, "bots")), 0, draft->game->max_seats,
			 &bots))
		bots = 0;
	return (int64_t)invited.count + bots + master_plays(draft);
}

static int size_to_show(const struct plan *plan)
{
	struct sizes sizes = plan->outline.sizes;
	int64_t picked;

	if (text_number(draft_field(plan->draft, "players"), 1, LAST_SEAT, &picked) &&
	    sizes_contain(sizes, picked))
		return (int)picked;
	FOR_EACH (size, sizes)
		if (*size >= plan->draft->game->demo_seats)
			return *size;
	return sizes.items[sizes.count - 1];
}

static void put_sentences(struct arena *arena, json_t *values, const char *list,
			  struct messages sentences)
{
	FOR_EACH (sentence, sentences)
		put_words(arena, put_item(values, list), "text", *sentence);
}

static void put_terms(const struct plan *plan, json_t *values)
{
	struct arena *arena = plan->draft->arena;
	const struct game_rules *rules = plan->draft->game->rules;
	struct outline whole = plan->outline;
	int64_t listed = players_listed(plan->draft);
	struct messages terms = {0}, cautions = {0};

	whole.hides_sizes = false;
	put_words(arena, values, "size", terms_size(arena, &whole));
	PUSH(arena, terms, terms_size(arena, &plan->outline));
	PUSH(arena, terms,
	     terms_of_play(arena, plan->draft->game, &plan->outline, &plan->settings));
	put_sentences(arena, values, "terms", terms);
	if (listed)
		put_words(arena, values, "listed",
			  MESSAGE(arena, "builder.listed", ARG_NUMBER("n", listed)));
	if (listed > whole.sizes.items[whole.sizes.count - 1])
		PUSH_MESSAGE(arena, cautions, "builder.too-many", ARG_NUMBER("n", listed));
	if (rules->needs_master && rules->needs_master(arena, &plan->setup) &&
	    (master_plays(plan->draft) || option_is(&plan->settings, "blind", "on")))
		PUSH_MESSAGE(arena, cautions, "lobby.needs-master");
	put_sentences(arena, values, "cautions", cautions);
}

/* It is worded as a real first letter is. */
static void put_mail(const struct plan *plan, json_t *values, const struct role_sample *sample,
		     instant_t now)
{
	struct arena *arena = plan->draft->arena;
	const struct game *game = plan->draft->game;
	int64_t period = view_phase_info(game->views, sample->view, plan->setup.seats).period;
	struct letter letter = {
		LETTER_TURN,
		facts_get(&plan->settings, "zone"),
		.game = {.kind = game->id,
			 .rules_version = plan->setup.rules_version,
			 .seats = plan->setup.seats,
			 .options = options_public(arena, &plan->setup.options),
			 .deadline =
				 now + (double)(period ? period
						       : option_seconds(&plan->settings, "period")),
			 .viewer = sample->seat,
			 .view = game->views->facts(arena, sample->view)},
		.shows_position = true,
		.teaches = true,
	};
	json_t *item = put_item(values, "mails");

	put_text(item, "id",
		 text_format(arena, "mail-%zu", json_array_size(json_object_get(values, "mails"))));
	put_words(arena, item, "role", sample->role);
	json_object_set(item, "letter", letter_wording(arena, game->views, &letter));
}

static void put_lineups(struct arena *arena, json_t *values, const struct setup_preview *preview)
{
	put_words(arena, values, "story", preview->story);
	put_flag(values, "has_variants", preview->lineups.count > 1);
	FOR_EACH (lineup, preview->lineups) {
		json_t *item = put_item(values, "lineups");

		put_words(arena, item, "variant", lineup->name);
		put_sentences(arena, item, "holders", lineup->roles);
		put_text(item, "from_it",
			 lineup->cast ? edit_from_cast(arena, lineup->cast) : NULL);
	}
}

static void put_sizes(const struct plan *plan, json_t *values)
{
	struct arena *arena = plan->draft->arena;
	json_t *field = plan->outline.sizes.count > 1 ? put_item(values, "sizes") : NULL;

	FOR_EACH (size, plan->outline.sizes) {
		const char *number = text_format(arena, "%d", *size);

		if (field)
			put_option(field, number, number,
				   *size == plan->setup.seats ? number : NULL);
	}
}

bool preview_put(const struct setup_draft *draft, json_t *values, instant_t now,
		 struct game_setup *setup)
{
	struct arena *arena = draft->arena;
	struct plan plan = {draft, {.rules_version = draft->game->rules_version}};
	const struct message *mistake = read_plan(&plan);

	put_words(arena, values, "mistake", mistake);
	if (mistake)
		return false;
	plan.setup.seats = size_to_show(&plan);
	put_terms(&plan, values);
	if (!draft->game->builder)
		return false;

	struct setup_preview preview = draft->game->builder->preview(arena, &plan.setup);

	put_sizes(&plan, values);
	put_lineups(arena, values, &preview);
	put_sentences(arena, values, "hints", preview.hints);
	FOR_EACH (sample, preview.samples)
		put_mail(&plan, values, sample, now);
	put_flag(values, "suits_bots", preview.suits_bots);
	put_sentences(arena, values, "bot_limits", preview.bot_limits);
	put_text(values, "setup_stamp",
		 stamp_of(arena, text_format(arena, "%d\n%s", plan.setup.seats,
					     facts_write(arena, &plan.setup.options))));
	*setup = plan.setup;
	return preview.suits_bots;
}
