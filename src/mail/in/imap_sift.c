#include "mail/in/imap_sift.h"

#include <string.h>

#include "base/address.h"
#include "base/marks.h"
#include "mail/out/compose.h"
#include "table/dialect.h"
#include "table/reading.h"

/* A greeting, a sentence and a name. With more, "help" or "stop" is likelier a word in a letter. */
#define MAX_CHAT_AROUND_A_WORD 3

static bool has_our_key(const struct service *service, const struct incoming *incoming)
{
	struct key_claim claim;

	return incoming->key && key_read(&service->secret, incoming->key, &claim);
}

static bool gives_a_command(struct arena *arena, const struct service *service,
			    const struct incoming *incoming)
{
	const char *text = *text_trim(arena, incoming->typed) ? incoming->typed : incoming->subject;
	struct lexicon no_game = {0};
	struct reading reading;

	if (!text)
		return false;

	const struct language *previous =
		language_use(dialect_guess(arena, text, OPENING_COMMANDS));
	const struct message *wrong =
		reading_make(arena, &no_game, WHO_OUTSIDER, &service->limits, text, &reading);

	language_use(previous);
	if (wrong)
		return false;
	FOR_EACH (command, reading.commands)
		if (command->words.count > 1 || reading.unread.count <= MAX_CHAT_AROUND_A_WORD)
			return true;
	return false;
}

static bool holds(const struct raw_mail *raw, const char *text)
{
	return memmem(raw->bytes, raw->size, text, strlen(text)) != NULL;
}

/* The first subject is the report's own. */
static bool returns_headers(const struct raw_mail *raw)
{
	static const char label[] = "\nSubject:";
	const char *first = memmem(raw->bytes, raw->size, label, strlen(label));

	return first &&
	       holds(&(struct raw_mail){first + 1, raw->size - (first + 1 - raw->bytes)}, label);
}

/* The owner's own mail to a player can come back too, so the address alone does not tell. */
static bool returns_our_mail(struct arena *arena, const struct service *service, struct db *db,
			     const struct raw_mail *raw, const struct incoming *incoming)
{
	const char *list_id = text_format(arena, "turnpost.%s>", address_domain(service->address));
	bool may_be_ours = holds(raw, list_id) || holds(raw, MARK_OPEN) || !returns_headers(raw);

	return has_our_key(service, incoming) ||
	       outbox_knows(db, message_id_token(arena, incoming->bounced_id),
			    may_be_ours ? incoming->bounced_address : NULL);
}

static bool is_ours(struct arena *arena, const struct service *service, struct db *db,
		    const struct raw_mail *raw, const struct incoming *incoming)
{
	/* Our letters to the mailbox's owner are theirs to read. */
	if (message_id_token(arena, incoming->message_id) ||
	    (incoming->kind == INCOMING_AUTO && text_equal(incoming->from, service->address)))
		return false;
	if (incoming->kind == INCOMING_BOUNCE)
		return returns_our_mail(arena, service, db, raw, incoming);
	if (incoming->kind == INCOMING_AUTO)
		return has_our_key(service, incoming);
	return incoming->key || gives_a_command(arena, service, incoming);
}

enum sifting imap_sift(struct arena *arena, const struct service *service, struct db *db,
		       const struct raw_mail *raw)
{
	struct incoming_settings settings = {service->address, service->trusted_host};
	struct incoming incoming;

	if (!incoming_read(arena, raw, &settings, &incoming))
		return SIFTED_NOT_YET;
	if (is_ours(arena, service, db, raw, &incoming))
		return SIFTED_OURS;
	return db_failed(db) ? SIFTED_NOT_YET : SIFTED_THEIRS;
}
