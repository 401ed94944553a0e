#include "games/neutronium_match.h"

#include "i18n/format.h"
#include "unit/unit.h"

struct match begin(struct arena *arena, const char *options)
{
	struct match_setup match_setup;

	assert_null(match_setup_read(
		arena, NULL, text_words(arena, text_format(arena, "neutronium %s", options)),
		&match_setup));
	assert_null(game_check_setup(arena, match_setup.game, &match_setup.setup));
	return match_start(arena, &match_setup, NULL);
}

void start_from_facts(struct match *match, const struct facts *facts)
{
	const struct message *wrong = NULL;

	match->state = match->match_setup.game->rules->read(match->arena, &match->match_setup.setup,
							    facts, &wrong);
	assert_string_equal(message_words(match->arena, wrong, NULL), "");
}

struct facts set_facts(struct match *match, const char *lines)
{
	struct facts facts = match->match_setup.game->rules->write(match->arena, match->state);
	struct facts changes = {0};

	assert_null(facts_read(match->arena, lines, &changes));
	FOR_EACH (fact, changes)
		facts_set(match->arena, &facts, fact->key, fact->value);
	start_from_facts(match, &facts);
	return facts;
}

void send_sheet(struct match *match, seat_t seat, struct strings orders)
{
	struct refusal refusal;

	assert_int_equal(match_apply(match, seat, orders, NULL, &refusal), ORDERS_TAKEN);
}

const struct game_view *view_of(const struct match *match, viewer_t viewer)
{
	return match->match_setup.game->rules->view(match->arena, match->state, viewer);
}

const struct nt_board *board_of(const struct match *match)
{
	return &nt_view_of(view_of(match, VIEWER_PUBLIC))->board;
}

const char *briefing_of(const struct match *match, viewer_t viewer)
{
	struct played_position position = {match->arena, match->match_setup.game};

	return worded_view(&position, view_of(match, viewer));
}

const char *clicked(const struct match *match, const char *clicks)
{
	struct arena *arena = match->arena;
	struct buffer text = {arena};
	struct draft draft;

	if (!nt_views.follow_clicks(arena, view_of(match, 1), text_words(arena, clicks), &draft))
		return "not offered";
	buffer_format(&text, "[%s]\n", strings_join(arena, draft.orders, "; "));
	FOR_EACH (note, draft.notes)
		buffer_format(&text, "%s\n", message_words(arena, *note, NULL));
	FOR_EACH (warning, draft.warnings)
		buffer_format(&text, "%s\n", message_words(arena, *warning, NULL));
	FOR_EACH (click, draft.next)
		buffer_format(&text, "<%s> %s\n", click->name,
			      message_words(arena, click->label, NULL));
	return buffer_text(&text);
}

const char *target_of(struct duel duel)
{
	return duel.site == OPEN_GROUND ? "2c" : "2b";
}

struct match lay_out(struct arena *arena, struct duel duel, int garrison)
{
	struct match match =
		begin(arena, text_format(arena, "players=2 races=%s,%s universes=%d",
					 nt_races[duel.attacker].word, nt_races[duel.defender].word,
					 duel.variant ? TOLL_FROM : 1));

	set_facts(&match,
		  text_format(arena, "segment 2a = 1 3\nsegment %s = 2 %d\n%s", target_of(duel),
			      garrison, duel.site == AT_PORT ? "port 2b = yes\n" : ""));
	if (duel.variant)
		set_facts(&match,
			  text_format(arena, "variant = %s\n", nt_variants[duel.variant].word));
	return match;
}
