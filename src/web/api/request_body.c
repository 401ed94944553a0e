#include "web/api/request_body.h"

#include <inttypes.h>
#include <string.h>

#include "games/registry.h"
#include "render/letter_json.h"

#define MAX_REQUEST_ID 200

const struct message *api_body_read(struct exchange *exchange, struct arena *arena, json_t **body,
				    const char **request_id)
{
	const char *text = buffer_text(&exchange->body);

	if (strlen(text) != exchange->body.length)
		text = "";
	if (exchange->upload && exchange_read_form(exchange))
		text = exchange_field(exchange, "request");
	if (exchange->upload && !*text)
		return MESSAGE(exchange->arena, "api.no-request-part");
	*body = json_read(arena, text);
	if (!json_is_object(*body))
		return MESSAGE(exchange->arena, "api.no-object");

	const json_t *given = json_object_get(*body, "request_id");
	const char *id = json_string_value(given);

	if (given && !json_is_null(given) && (!id || !*id || strlen(id) > MAX_REQUEST_ID))
		return MESSAGE(exchange->arena, "api.bad-request-id",
			       ARG_NUMBER("max", MAX_REQUEST_ID));
	*request_id = id ? text_copy(exchange->arena, id) : NULL;
	return NULL;
}

struct strings api_identity(struct arena *arena, int64_t member_id, const char *request_id)
{
	struct strings identity = {0};

	if (request_id) {
		PUSH(arena, identity, text_format(arena, "api %" PRId64, member_id));
		PUSH(arena, identity, request_id);
	}
	return identity;
}

json_t *api_answer(struct exchange *exchange, const struct submission *submission)
{
	const struct answer *given = &submission->answer;
	json_t *answer =
		letter_answer_json(exchange->arena, letter_views(given->letter), given->letter);

	put_text(answer, "verdict", verdict_name(given->verdict));
	if (verdict_status(given->verdict) >= MHD_HTTP_BAD_REQUEST)
		json_object_set(answer, "error", json_object_get(answer, "text"));
	if (submission->is_repeat)
		facts_set(exchange->arena, &exchange->headers, "Idempotent-Replayed", "true");
	return answer;
}
