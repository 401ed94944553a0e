#include "games/campaign/model/progress.h"

#include "games/api/adjudication.h"

/* Each turn takes two phases, and a reply key has 24 bits for those. */
#define LAST_TURN 8000000

static const char *const stage_words[] = {
	[CP_OPEN] = "open", [CP_CLOSED] = "closed", [CP_OVER] = "over"};

static void add_seats(struct arena *arena, struct facts *facts, const char *key, audience_t seats)
{
	struct strings numbers = {0};

	FOR_EACH_SEAT_IN (seat, seats)
		PUSH(arena, numbers, text_format(arena, "%d", seat));
	if (numbers.count)
		facts_add(arena, facts, key, strings_join(arena, numbers, " "));
}

struct facts cp_progress_facts(struct arena *arena, const struct cp_progress *progress)
{
	struct facts facts = {0};

	facts_add(arena, &facts, "turn", text_format(arena, "%d", progress->turn));
	facts_add(arena, &facts, "stage", stage_words[progress->stage]);
	facts_add(arena, &facts, "reported", text_format(arena, "%d", progress->reported));
	facts_add(arena, &facts, "playing", text_format(arena, "%d", progress->playing));
	if (progress->included)
		facts_add(arena, &facts, "included", text_format(arena, "%d", progress->included));
	add_seats(arena, &facts, "left", progress->left);
	add_seats(arena, &facts, "unreported", progress->unreported);
	add_seats(arena, &facts, "excluded", progress->excluded);
	add_seats(arena, &facts, "winners", progress->winners);
	return facts;
}

bool cp_seats_read(struct strings words, int seats, audience_t *read)
{
	int64_t seat;

	*read = AUDIENCE_NONE;
	FOR_EACH (word, words) {
		if (!text_number(*word, 1, seats, &seat))
			return false;
		audience_add(read, (seat_t)seat);
	}
	return true;
}

static bool read_number(const char *text, int most, int *number)
{
	int64_t read;

	if (!text_number(text, 0, most, &read))
		return false;
	*number = (int)read;
	return true;
}

static bool read_stage(const char *word, enum cp_stage *stage)
{
	for (*stage = CP_OPEN; *stage <= CP_OVER; ++*stage)
		if (text_equal(word, stage_words[*stage]))
			return true;
	return false;
}

static bool read_fact(struct arena *arena, const struct fact *fact, struct cp_progress *progress)
{
	struct strings words = text_words(arena, fact->value);

	if (text_equal(fact->key, "turn"))
		return read_number(fact->value, LAST_TURN, &progress->turn);
	if (text_equal(fact->key, "stage"))
		return read_stage(fact->value, &progress->stage);
	if (text_equal(fact->key, "reported"))
		return read_number(fact->value, progress->seats, &progress->reported);
	if (text_equal(fact->key, "playing"))
		return read_number(fact->value, progress->seats, &progress->playing);
	if (text_equal(fact->key, "included"))
		return read_number(fact->value, progress->seats, &progress->included);
	if (text_equal(fact->key, "left"))
		return cp_seats_read(words, progress->seats, &progress->left);
	if (text_equal(fact->key, "unreported"))
		return cp_seats_read(words, progress->seats, &progress->unreported);
	if (text_equal(fact->key, "excluded"))
		return cp_seats_read(words, progress->seats, &progress->excluded);
	return text_equal(fact->key, "winners") &&
	       cp_seats_read(words, progress->seats, &progress->winners);
}

const struct message *cp_progress_read(struct arena *arena, const struct game_setup *setup,
				       const struct facts *facts, struct cp_progress *progress)
{
	*progress = (struct cp_progress){setup->seats, .playing = setup->seats,
					 .has_engine = facts_get(&setup->options, ENGINE_OPTION)};
	FOR_EACH (fact, *facts)
		if (!read_fact(arena, fact, progress))
			return MESSAGE(arena, "campaign.bad-fact", ARG_TEXT("key", fact->key),
				       ARG_TEXT("value", fact->value));
	if (!facts_get(facts, "turn") || !facts_get(facts, "stage") ||
	    (!progress->turn && progress->stage == CP_OPEN) ||
	    (progress->stage != CP_OVER && !audience_is_empty(progress->winners)))
		return MESSAGE(arena, "campaign.bad-position");
	return NULL;
}
