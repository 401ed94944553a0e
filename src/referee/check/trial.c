#include "referee/check/trial.h"

#include "i18n/format.h"

seat_t trial_any_seat(struct trial *trial, audience_t seats)
{
	size_t passed = audience_is_empty(seats) ? 0 : trial_draw(trial, audience_size(seats));

	FOR_EACH_SEAT_IN (seat, seats)
		if (!passed--)
			return seat;
	return 0;
}

struct finding *trial_report(struct trial *trial, enum weight weight, const char *key,
			     const char *place, const struct message *words, const char *lines)
{
	struct arena *arena = trial->check->arena;
	struct finding *finding = finding_add(trial->check, weight, key, place, words);

	if (finding->moment)
		return finding;
	finding->moment = text_copy(
		arena,
		message_words(arena,
			      MESSAGE(arena, "checker.moment", ARG_TEXT("terms", trial->terms),
				      ARG_NUMBER("phase", trial->match.chance.phase_id)),
			      NULL));
	finding->script = text_format(arena, "game %s %s\n%s%s%s", trial->check->path, trial->terms,
				      buffer_text(&trial->history), lines, *lines ? "\n" : "");
	return finding;
}

bool trial_has_failed(struct trial *trial, const struct message *doing, const char *lines)
{
	struct arena *arena = trial->match.arena;
	struct game_failure failure;

	if (!game_failure_take(arena, &failure))
		return false;

	const char *place = message_words(arena, failure.place, NULL), *valid = NULL;

	if (text_equal(failure.cause->id, "script.invalid"))
		valid = place_of_text(trial->check, arena, "valid");
	if (text_equal(failure.cause->id, "script.too-slow"))
		tally_add(trial->check, "failure", "slow");
	trial_report(trial, WEIGHT_FAULT, place, valid ? valid : place,
		     MESSAGE(arena, "checker.failure", ARG_MESSAGE("cause", failure.cause),
			     ARG_MESSAGE("doing", doing)),
		     lines);
	return true;
}
