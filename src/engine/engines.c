#include "engine/engines.h"

#include "files/file_ref.h"
#include "i18n/time_text.h"

const struct message *engine_unknown(struct arena *arena, const struct engines *engines,
				     const char *name)
{
	struct strings names = {0};

	if (facts_get(&engines->programs, text_lower(arena, name)))
		return NULL;
	FOR_EACH (program, engines->programs)
		PUSH(arena, names, program->key);
	return MESSAGE(arena, names.count ? "engine.unknown" : "engine.none",
		       ARG_TEXT("name", name), ARG_TEXT("names", strings_join(arena, names, ", ")));
}

static const struct message *over(struct arena *arena, const char *id, int64_t bytes)
{
	return MESSAGE(arena, id, ARG_MESSAGE("size", file_size_message(arena, bytes)));
}

static const struct message *failure_of(struct arena *arena, const struct program_result *result,
					const struct program_limits *limits)
{
	switch (result->end) {
	case PROGRAM_EXITED:
		break;
	case PROGRAM_KILLED:
		return MESSAGE(arena, "engine.failed.killed", ARG_NUMBER("signal", result->status));
	case PROGRAM_NOT_STARTED:
		return MESSAGE(arena, "engine.failed.not-started");
	case PROGRAM_STOPPED:
		return MESSAGE(arena, "engine.failed.cut-off");
	case PROGRAM_OVER_TIME:
		return MESSAGE(arena, "engine.failed.time",
			       ARG_LIST("time", duration_parts(arena, limits->seconds)));
	case PROGRAM_OVER_MEMORY:
		return over(arena, "engine.failed.memory", limits->memory_bytes);
	case PROGRAM_OVER_DISK:
		return over(arena, "engine.failed.disk", limits->disk_bytes);
	case PROGRAM_OVER_OUTPUT:
		return over(arena, "engine.failed.output", limits->output_bytes);
	case PROGRAM_OVER_THREADS:
		return MESSAGE(arena, "engine.failed.threads",
			       ARG_NUMBER("most", MOST_ENGINE_THREADS));
	}
	return result->status ? MESSAGE(arena, "engine.failed.status",
					ARG_NUMBER("status", result->status))
			      : NULL;
}

struct engine_result engine_run(struct arena *arena, const struct engines *engines,
				struct engine_call call, int stop)
{
	struct program_call program = {facts_get(&engines->programs, text_lower(arena, call.name)),
				       call.verb,
				       call.seat ? text_format(arena, "%d", call.seat) : NULL,
				       engines->service_folder,
				       call.turn_folder,
				       call.turn,
				       call.seed,
				       engines->limits};
	struct engine_result result = {engine_unknown(arena, engines, call.name),
				       .program = {.output = ""}};

	if (result.failure)
		return result;
	if (call.seat)
		program.limits.seconds = engines->check_seconds;
	result.program = program_run(arena, &program, stop);
	result.refuses_sheet = call.seat && result.program.end == PROGRAM_EXITED &&
			       result.program.status == STATUS_REFUSING_SHEET;
	if (!result.refuses_sheet)
		result.failure = failure_of(arena, &result.program, &program.limits);
	return result;
}
