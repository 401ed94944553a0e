#include "mail/imap/intake.h"

#include <glib.h>
#include <string.h>

#include "base/address.h"
#include "mail/in/inbox.h"
#include "mail/in/lanes.h"
#include "mail/parse/incoming.h"
#include "model/mail_markers.h"
#include "store/mail/outbox.h"
#include "table/commands/commands.h"
#include "table/core/service.h"
#include "table/core/transaction.h"
#include "table/parse/message.h"
#include "table/parse/translate.h"
#include "table/request/keyless.h"

/* A greeting, a sentence and a name. With more, "help" or "stop" is likelier a word in a letter. */
#define MAX_CHAT_AROUND_A_WORD 3

enum filter_verdict {
	FILTERED_OURS,
	FILTERED_OURS_OR_ANOTHERS, /* its key is not ours: another service may share the mailbox */
	FILTERED_THEIRS,
	FILTERED_NOT_YET, /* the parser or the database failed us */
};

static bool has_our_key(const struct service *service, const struct incoming *incoming)
{
	struct key_claim claim;

	return incoming->key && key_read(&service->secret, incoming->key, &claim);
}

static bool gives_a_command(struct arena *arena, const struct service *service,
			    const struct incoming *incoming)
{
	const char *text = *text_trim(arena, incoming->typed) ? incoming->typed : incoming->subject;
	struct vocabulary no_game = {0};
	struct parsed_message parsed;

	if (!text)
		return false;

	const struct language *previous =
		language_use(language_guess(arena, text, OPENING_COMMANDS));
	const struct message *wrong = message_parse(arena, &all_commands, &no_game, WHO_OUTSIDER,
						    &service->limits, text, &parsed);

	language_use(previous);
	if (!message_has_command(&parsed, wrong))
		return false;
	FOR_EACH (command, parsed.commands)
		if (command->words.count > 1 || parsed.unread.count <= MAX_CHAT_AROUND_A_WORD)
			return true;
	return false;
}

static bool gives_orders(struct transaction *transaction, const struct incoming *incoming)
{
	struct arena *arena = transaction->arena;
	const char *text = *text_trim(arena, incoming->typed) ? incoming->typed : incoming->subject;
	const char *from = incoming->from ? address_read(arena, incoming->from) : NULL;
	const struct person *person = from && text ? person_find(transaction->db, from) : NULL;

	return person && keyless_has_orders(transaction, person->id, text, incoming->subject);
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
	bool may_be_ours = holds(raw, list_id) || holds(raw, MARK_CLOSE) || holds(raw, MARK_OPEN) ||
			   !returns_headers(raw);

	return has_our_key(service, incoming) ||
	       outbox_knows(db, message_id_token(arena, incoming->bounced_id),
			    may_be_ours ? incoming->bounced_address : NULL);
}

static bool is_ours(struct transaction *transaction, const struct raw_mail *raw,
		    const struct incoming *incoming)
{
	struct arena *arena = transaction->arena;
	const struct service *service = transaction->service;

	/* Our letters to the mailbox's owner are theirs to read. */
	if (message_id_token(arena, incoming->message_id) ||
	    (incoming->kind == INCOMING_AUTO && text_equal(incoming->from, service->address)))
		return false;
	if (incoming->kind == INCOMING_BOUNCE)
		return returns_our_mail(arena, service, transaction->db, raw, incoming);
	if (incoming->kind != INCOMING_REPLY)
		return has_our_key(service, incoming);
	return incoming->key || gives_a_command(arena, service, incoming) ||
	       gives_orders(transaction, incoming);
}

/* A polled mailbox may be somebody's own. This tells what in it is meant for Turnpost. */
static enum filter_verdict imap_filter(struct transaction *transaction, const struct raw_mail *raw)
{
	const struct service *service = transaction->service;
	struct incoming_settings settings = {service->address, service->trusted_host};
	struct incoming incoming;

	if (!incoming_read(transaction->arena, raw, &settings, &incoming))
		return FILTERED_NOT_YET;
	if (is_ours(transaction, raw, &incoming))
		return incoming.key && !has_our_key(service, &incoming) ? FILTERED_OURS_OR_ANOTHERS
									: FILTERED_OURS;
	return db_failed(transaction->db) ? FILTERED_NOT_YET : FILTERED_THEIRS;
}

/* Office 365 now and then says OK and gives nothing. That is no sign that the message has gone. */
static bool fetch(struct arena *arena, const struct imap_folder *folder, int64_t uid, size_t limit,
		  struct raw_mail *mail)
{
	return imap_folder_fetch(folder, arena, uid, limit, &mail->bytes, &mail->size) &&
	       (mail->bytes || imap_fail(folder->imap, "the server gave a message with no body"));
}

static struct intake store(struct transaction *transaction, struct imap *imap,
			   const struct arrival *arrival)
{
	enum filter_verdict filter_verdict = imap_filter(transaction, &arrival->mail);

	if (filter_verdict == FILTERED_THEIRS)
		return (struct intake){INTAKE_LEFT};

	int64_t id = filter_verdict == FILTERED_NOT_YET
			     ? 0
			     : inbox_receive(transaction->service, arrival);

	if (id)
		return (struct intake){INTAKE_STORED, filter_verdict == FILTERED_OURS ? id : 0};
	imap_fail(imap, "a message could not be stored");
	return (struct intake){INTAKE_NOT_STORED};
}

static struct intake take(struct transaction *transaction, const struct imap_folder *folder,
			  const struct imap_entry *entry, bool may_put_off)
{
	/* One byte more shows that it is over the limit. Servers only estimate the size. */
	size_t limit = (size_t)transaction->service->limits.message_bytes + 1;
	bool looks_first = may_put_off && entry->size > (int64_t)SHORT_MESSAGE;
	size_t asked = looks_first ? MIN(limit, BEGINNING_BYTES) : limit;
	struct arrival arrival = {.arrived_at = entry->arrived_at};

	if (!fetch(transaction->arena, folder, entry->uid, asked, &arrival.mail))
		return (struct intake){INTAKE_NOT_FETCHED};
	if (looks_first &&
	    lane_choose(transaction, arrival.mail, (size_t)entry->size, false).lane ==
		    LANE_STRANGERS)
		return (struct intake){INTAKE_PUT_OFF};
	if (asked < limit && arrival.mail.size == asked &&
	    !fetch(transaction->arena, folder, entry->uid, limit, &arrival.mail))
		return (struct intake){INTAKE_NOT_FETCHED};
	return store(transaction, folder->imap, &arrival);
}

struct intake imap_intake(const struct transaction *transaction, const struct imap_folder *folder,
			  const struct imap_entry *entry, bool may_put_off)
{
	if (entry->size == 0)
		return (struct intake){INTAKE_LEFT};

	struct transaction for_one = {transaction->service, arena_new(), transaction->db};
	struct intake intake = take(&for_one, folder, entry, may_put_off);

	arena_free(for_one.arena);
	return intake;
}
