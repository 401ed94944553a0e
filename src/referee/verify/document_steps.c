/* Notes the hashes that an adjudicated game's record has of its sheets and reports. */
#include "games/api/adjudication.h"
#include "referee/verify/step.h"

static bool is_adjudicated(const struct replay_step *step)
{
	return step->match->match_setup.game->views->is_adjudicated;
}

static void note(const struct replay_step *step, struct recorded_file file, struct strings hashes)
{
	FOR_EACH (hash, hashes) {
		file.hash = *hash;
		PUSH(step->arena, step->replay->files, file);
	}
}

void step_note_sheet(const struct replay_step *step, struct strings orders)
{
	if (!is_adjudicated(step) || !orders.count || !text_starts(orders.items[0], SHEET_ORDER))
		return;
	step->replay->sheets++;
	note(step,
	     (struct recorded_file){.turn = match_phase_info(step->match).turn,
				    .owner = step->seat},
	     strings_from(text_words(step->arena, orders.items[0]), 1));
}

static bool note_report(const struct replay_step *step, int turn, const char *reader,
			struct strings hashes)
{
	struct recorded_file file = {.is_report = true, .turn = turn};

	if (!reader || !reader_read(reader, step->match->match_setup.setup.seats, &file.owner) ||
	    (hashes.count && !are_document_hashes(hashes)))
		return false;
	step->replay->reports++;
	note(step, file, hashes);
	return true;
}

const struct message *step_note_release(const struct replay_step *step)
{
	json_t *reports = json_object_get(step->entry, "reports"), *hashes;
	bool is_sound = is_adjudicated(step) && json_is_object(reports);
	int turn = match_phase_info(step->match).turn;
	const char *reader;

	json_object_foreach (reports, reader, hashes)
		is_sound = is_sound && note_report(step, turn, reader,
						   json_strings_at(step->arena, reports, reader));
	return is_sound ? NULL : MESSAGE(step->arena, "verify.malformed");
}

const struct message *step_correct_report(struct replay_step *step)
{
	int64_t turn = json_number_at(step->entry, "turn");

	if (!is_adjudicated(step) || turn < 0 ||
	    turn > match_phase_info(step->match).turn - !match_is_over(step->match) ||
	    !note_report(step, (int)turn, json_text_at(step->entry, "for"),
			 json_strings_at(step->arena, step->entry, "hashes")))
		return MESSAGE(step->arena, "verify.malformed");
	return NULL;
}
