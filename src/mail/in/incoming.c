#include "mail/in/incoming.h"

#include "mail/in/parse/child.h"
#include "mail/in/parse/key.h"

bool incoming_read(struct arena *arena, const struct raw_mail *raw,
		   const struct incoming_settings *settings, struct incoming *incoming)
{
	struct parse_request request = {*raw, *settings};
	enum child_outcome outcome = child_ask(arena, &request, incoming);

	if (outcome == CHILD_NOT_RUN)
		return false;
	if (outcome == CHILD_ANSWERED && !incoming->broken)
		return true;

	/* The headers alone may still say whom to tell. */
	request.headers_only = true;
	outcome = child_ask(arena, &request, incoming);
	if (outcome == CHILD_NOT_RUN)
		return false;
	if (outcome == CHILD_BROKE || incoming->broken)
		*incoming = (struct incoming){
			.kind = text_equal(raw->sender, "") ? INCOMING_AUTO : INCOMING_REPLY,
			.key = key_of_recipient(arena, raw->recipient),
		};
	incoming->broken = true;
	incoming->typed = "";
	incoming->body_hash = body_hash(arena, raw->bytes, raw->size);
	return true;
}
