#include "mail/out/smtp.h"

#include <string.h>

#include "base/address.h"
#include "mail/out/refusal.h"

#define MAX_REFUSAL_BYTES 2048

/* libcurl reports neither which command was refused nor in what words, so we listen in. */
struct dialogue {
	enum smtp_stage stage;
	struct buffer refusal;
	bool is_over;
};

static void note_command(struct dialogue *dialogue, const char *command, size_t size)
{
	static const struct {
		const char *verb;
		enum smtp_stage stage;
	} stages[] = {{"EHLO", SMTP_OPENING},
		      {"MAIL", SMTP_SENDER},
		      {"RCPT", SMTP_RECIPIENT},
		      {"DATA", SMTP_MESSAGE}};

	if (size >= 4 && memcmp(command, "QUIT", 4) == 0) {
		dialogue->is_over = true;
		return;
	}
	dialogue->is_over = false;
	dialogue->refusal = (struct buffer){dialogue->refusal.arena};
	for (size_t i = 0; i < COUNT_OF(stages); i++)
		if (size >= 4 && memcmp(command, stages[i].verb, 4) == 0)
			dialogue->stage = stages[i].stage;
}

static void overhear(void *context, curl_infotype type, const char *bytes, size_t size)
{
	struct dialogue *dialogue = context;

	if (type == CURLINFO_HEADER_OUT)
		note_command(dialogue, bytes, size);
	else if (type == CURLINFO_HEADER_IN && !dialogue->is_over && size &&
		 (*bytes == '4' || *bytes == '5') && dialogue->refusal.length < MAX_REFUSAL_BYTES)
		buffer_add_bytes(&dialogue->refusal, bytes, size);
}

static size_t supply(char *bytes, size_t size, size_t count, void *context)
{
	const char **rest = context;
	size_t length = strnlen(*rest, size * count);

	memcpy(bytes, *rest, length);
	*rest += length;
	return length;
}

static struct delivery explain(struct arena *arena, const struct connection *connection,
			       const struct dialogue *dialogue, const char *recipient)
{
	static const char *const refused[] = {[SMTP_SENDER] = "the sender or the size",
					      [SMTP_RECIPIENT] = "the recipient",
					      [SMTP_MESSAGE] = "the message"};
	const char *trouble = connection_trouble(arena, connection);

	if (!dialogue->refusal.length)
		return (struct delivery){dialogue->stage < SMTP_RECIPIENT ? DELIVERY_OUTAGE
									  : DELIVERY_BLOCKED,
					 trouble};

	const char *answer = buffer_text(&dialogue->refusal);
	const char *shown = connection_censor(arena, connection, refusal_unfold(arena, answer));

	if (dialogue->stage != SMTP_OPENING)
		trouble = text_format(arena, "the server refused %s", refused[dialogue->stage]);
	return (struct delivery){refusal_blame(arena, dialogue->stage, answer, recipient),
				 text_format(arena, "%s (%s)", trouble, shown)};
}

struct delivery smtp_send(struct arena *arena, struct connection *connection,
			  const struct account *account, const struct envelope *envelope)
{
	/* libcurl would send a line break in an address as a command of its own. */
	if (!address_read(arena, envelope->recipient) || strpbrk(envelope->recipient, "\r\n"))
		return (struct delivery){DELIVERY_REFUSED, "the address is malformed"};

	struct dialogue dialogue = {.refusal = {arena}};
	struct curl_slist recipients = {text_format(arena, "<%s>", envelope->recipient)};
	const char *rest = envelope->message;
	const char *url = text_format(arena, "%s/%s", account->server, account->path);
	CURL *curl = connection_prepare(connection, url, overhear, &dialogue);

	curl_easy_setopt(curl, CURLOPT_MAIL_FROM, text_format(arena, "<%s>", envelope->sender));
	curl_easy_setopt(curl, CURLOPT_MAIL_RCPT, &recipients);
	curl_easy_setopt(curl, CURLOPT_UPLOAD, 1L);
	curl_easy_setopt(curl, CURLOPT_INFILESIZE_LARGE, (curl_off_t)strlen(rest));
	curl_easy_setopt(curl, CURLOPT_READFUNCTION, supply);
	curl_easy_setopt(curl, CURLOPT_READDATA, &rest);

	CURLcode result = connection_perform(connection);

	if (result == CURLE_OK)
		return (struct delivery){DELIVERY_DONE};

	struct delivery delivery = explain(arena, connection, &dialogue, envelope->recipient);

	if (result == CURLE_LOGIN_DENIED)
		delivery.result = DELIVERY_LOGIN_REFUSED;
	return delivery;
}
