#include "mail/parse/incoming.h"

#include "mail/parse/key.h"
#include "mail/parse/process/parser_client.h"

bool incoming_read(struct arena *arena, const struct raw_mail *raw,
		   const struct incoming_settings *settings, struct incoming *incoming)
{
	struct parse_request request = {*raw, *settings};
	enum parser_outcome outcome = parser_ask(arena, &request, incoming);

	if (outcome == JOB_NOT_RUN)
		return false;
	if (outcome == JOB_ANSWERED && !incoming->broken)
		return true;

	/* The headers alone may still say whom to tell. */
	request.headers_only = true;
	outcome = parser_ask(arena, &request, incoming);
	if (outcome == JOB_NOT_RUN)
		return false;
	if (outcome == JOB_BROKE || incoming->broken)
		*incoming = (struct incoming){
			.kind = text_equal(raw->sender, "") ? INCOMING_AUTO : INCOMING_REPLY,
			.key = key_of_recipient(arena, raw->recipient),
		};
	incoming->broken = true;
	incoming->typed = "";
	incoming->body_hash = body_hash(arena, raw->bytes, raw->size);
	return true;
}
