#include "engine/trial.h"

#include <string.h>

#include "engine/run_folder.h"
#include "engine/state_archive.h"
#include "i18n/format.h"

static bool lay_out(struct arena *arena, const struct engine_call *call)
{
	const char *standing = call->turn ? "playing" : "new";
	const char *seats = text_format(arena, "1\tann\t%s\n2\tbob\t%s\n3\tcid\t%s\n", standing,
					standing, standing);
	const char *folder = call->turn_folder, *sheet = "; a trial\n";

	return folder && run_folder_add(arena, folder, "orders/", NULL) &&
	       run_folder_add(arena, folder, "reports/", NULL) &&
	       run_folder_add(arena, folder, "seats.tsv",
			      &(struct attachment){NULL, seats, strlen(seats)}) &&
	       (!call->seat || run_folder_add(arena, folder, "orders/1.txt",
					      &(struct attachment){NULL, sheet, strlen(sheet)}));
}

static const char *describe(struct arena *arena, const char *verb, struct engine_result result)
{
	struct buffer text = {arena};
	struct strings lines = text_split(arena, text_trim(arena, result.program.output), '\n');

	buffer_format(&text, "\"%s\": %s", verb,
		      result.program.complaint ? result.program.complaint
					       : message_words(arena, result.failure, NULL));
	FOR_EACH (line, lines)
		if (**line)
			buffer_format(&text, "\n        | %s", *line);
	return buffer_text(&text);
}

/* As in play, each call has a new folder, and only state/ carries over. */
static const char *try_call(struct arena *arena, const struct engines *engines,
			    struct engine_call call, FILE **state)
{
	FILE *next = state_archive_new(arena, engines->service_folder);

	call.turn_folder = run_folder_make(arena, engines->service_folder);
	if (!*state || !next || !lay_out(arena, &call))
		return text_format(arena, "cannot make its folder in %s: %m",
				   engines->service_folder);

	struct engine_result result = {state_unpack(arena, *state, call.turn_folder),
				       .program = {.output = ""}};

	if (!result.failure)
		result = engine_run(arena, engines, call, -1);
	if (!result.failure && !call.seat) {
		result.failure = state_pack(arena, call.turn_folder, next);
		*state = next;
	}
	return result.failure ? describe(arena, call.verb, result) : NULL;
}

const char *engine_try(struct arena *arena, const struct engines *engines, const char *name)
{
	const struct engine_call calls[] = {{name, VERB_START, .seed = 1},
					    {name, VERB_CHECK, .seat = 1, .turn = 1, .seed = 2},
					    {name, VERB_TURN, .turn = 1, .seed = 3}};
	FILE *state = state_archive_new(arena, engines->service_folder);
	const char *trouble = NULL;

	for (size_t i = 0; i < COUNT_OF(calls) && !trouble; i++)
		trouble = try_call(arena, engines, calls[i], &state);
	return trouble;
}
