#include "games/lua/describe.h"

#include <string.h>

#include "games/kit/briefing.h"
#include "games/lua/tables.h"
#include "games/lua/view.h"

static struct sections take_sections(struct results *results)
{
	struct sections sections = {0};

	TAKE_EACH (results, "a list of sections") {
		struct section section = {take_words(at_item(results, 1))};
		size_t length = results_length(results, "a section");

		for (size_t i = 2; i <= length; i++) {
			at_item(results, i);

			const struct message *first = take_words(at_item(results, 1));
			const struct message *second = take_words(at_item(results, 2));

			if (first || second)
				PUSH(results->arena, section.rows,
				     second ? (struct row){first, second}
					    : (struct row){NULL, first});
			results_pop(results);
		}
		sections_add(results->arena, &sections, section);
		results_pop(results);
	}
	return sections;
}

static void take_briefing(struct results *results, void *into)
{
	struct briefing briefing = {0};

	briefing.title = take_words(at_field(results, "title"));
	briefing.task = take_words(at_field(results, "task"));
	briefing.silence = take_words(at_field(results, "silence"));
	briefing.position = take_sections(at_field(results, "position"));
	briefing.past = take_sections(at_field(results, "past"));
	*(struct briefing *)into = briefing;
}

static void take_secrets(struct results *results, void *into)
{
	*(struct messages *)into = take_words_list(results, "secrets");
}

static const struct message *as_is(struct arena *arena, struct argument it)
{
	return MESSAGE(arena, "script.as-is", it);
}

/* Whether `shown` calls this word of the part's keys SEAT. */
static bool is_seat_word(const struct script *script, const char *part, size_t word)
{
	FOR_EACH (showing, script->shown)
		if (word < showing->key.count && text_equal(showing->key.items[0], part) &&
		    text_equal(showing->key.items[word], "SEAT"))
			return true;
	return false;
}

static const struct message *key_words(struct arena *arena, const struct position *position,
				       const char *key)
{
	struct strings words = text_words(arena, key);
	const struct message *label =
		MESSAGE(arena, script_text_id(arena, position->script, words.items[0]));
	int64_t seat;

	for (size_t i = 1; i < words.count; i++) {
		bool is_seat = is_seat_word(position->script, words.items[0], i) &&
			       text_number(words.items[i], 1, position->setup.seats, &seat);

		label = MESSAGE(arena, "script.pair", ARG_MESSAGE("one", label),
				is_seat ? ARG_SEAT("other", seat)
					: ARG_TEXT("other", words.items[i]));
	}
	return label;
}

/* Whether `shown` has a word for the last one of this key, which is then no mere place in a list.
 */
static bool has_named_end(struct arena *arena, const struct script *script, const char *key)
{
	struct strings words = text_words(arena, key);

	FOR_EACH (showing, script->shown)
		if (showing->key.count >= words.count &&
		    text_equal(showing->key.items[0], words.items[0]))
			return true;
	return false;
}

/* Takes the first fact, or a whole list such as "hand 2 1", "hand 2 2"... as one fact. */
static struct fact take_fact(struct arena *arena, const struct script *script, struct facts *facts)
{
	struct fact fact = facts->items[0];
	size_t count = 1;

	if (text_ends(fact.key, " 1") && !has_named_end(arena, script, fact.key)) {
		const char *list = text_slice(arena, fact.key, strlen(fact.key) - strlen(" 1"));
		struct strings values = {0};

		while (values.count < facts->count &&
		       text_equal(facts->items[values.count].key,
				  text_format(arena, "%s %zu", list, values.count + 1))) {
			const char *value = facts->items[values.count].value;

			PUSH(arena, values, value);
		}
		if (values.count == facts->count ||
		    !text_starts(facts->items[values.count].key, text_format(arena, "%s ", list))) {
			fact = (struct fact){list, strings_join(arena, values, ", ")};
			count = values.count;
		}
	}
	*facts = (struct facts){facts->items + count, facts->count - count};
	return fact;
}

static struct sections listed_position(struct arena *arena, const struct script_view *view)
{
	const struct script *script = view->position.script;
	struct facts facts = {view->position.facts.items, view->public_count};
	const char *phase = facts_get(&facts, "phase");
	struct section section = {MESSAGE(arena, "script.position")};
	struct sections sections = {0};

	if (phase && !view->position.is_over && !text_equal(phase, FIRST_PHASE))
		PUSH(arena, section.rows,
		     (struct row){MESSAGE(arena, "script.phase"),
				  MESSAGE(arena, script_text_id(arena, script, phase))});
	while (facts.count) {
		struct fact fact = take_fact(arena, script, &facts);

		if (!text_equal(fact.key, "phase") && !text_equal(fact.key, "turn") &&
		    !text_equal(fact.value, EMPTY_TABLE))
			PUSH(arena, section.rows,
			     (struct row){key_words(arena, &view->position, fact.key),
					  as_is(arena, ARG_TEXT("it", fact.value))});
	}
	sections_add(arena, &sections, section);
	return sections;
}

static struct messages listed_secrets(struct arena *arena, const struct script_view *view)
{
	struct facts facts = {view->position.facts.items + view->public_count,
			      view->position.facts.count - view->public_count};
	struct messages secrets = {0};

	while (facts.count) {
		struct fact fact = take_fact(arena, view->position.script, &facts);

		PUSH_MESSAGE(
			arena, secrets, "script.fact",
			ARG_MESSAGE("key", key_words(arena, &view->position, fact.key)),
			ARG_TEXT("value", text_equal(fact.value, EMPTY_TABLE) ? "—" : fact.value));
	}
	return secrets;
}

static const struct message *usual_task(struct arena *arena, const struct script_view *view)
{
	const struct position *position = &view->position;

	if (position->is_over && audience_is_empty(position->winners))
		return MESSAGE(arena, "script.task.nobody-won");
	if (position->is_over)
		return MESSAGE(arena, "script.task.won", ARG_SEATS("seats", position->winners));
	if (audience_is_empty(position->awaited))
		return MESSAGE(arena, "script.task.idle");
	if (!audience_has(position->awaited, view->viewer))
		return MESSAGE(arena, "script.task.waiting", ARG_SEATS("seats", position->awaited));
	return MESSAGE(arena, position->turn ? "script.task.turn" : "script.task.orders");
}

struct briefing script_describe(struct arena *arena, const struct game_view *opaque,
				enum depth depth)
{
	const struct script_view *view = script_view_of(opaque);
	const struct script *script = view->position.script;
	struct briefing briefing = {0};

	(void)depth;
	if (script->has_describe)
		view_call(arena, view,
			  (struct view_call){"describe", take_briefing, &briefing,
					     .is_public = true});
	if (!briefing.title)
		briefing.title = MESSAGE(arena, script->game.title);
	if (!briefing.task)
		briefing.task = usual_task(arena, view);
	if (view->position.is_over)
		briefing.silence = NULL;
	else if (!briefing.silence)
		briefing.silence = MESSAGE(arena, "script.silence");
	if (!briefing.position.count)
		briefing.position = listed_position(arena, view);
	briefing.primer = script->primer;
	if (view->viewer != VIEWER_PUBLIC && !view->position.is_over &&
	    !(script->has_secrets && viewer_is_seat(view->viewer) &&
	      view_call(arena, view,
			(struct view_call){"secrets", take_secrets, &briefing.secrets})))
		briefing.secrets = listed_secrets(arena, view);
	return briefing;
}
