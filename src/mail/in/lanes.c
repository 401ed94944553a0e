#include "mail/in/lanes.h"

#include <glib.h>
#include <string.h>

#include "mail/parse/key.h"
#include "mail/parse/process/parser_client.h"
#include "table/core/transaction.h"

/* A reply that only quotes a long letter of ours, picture and all, is no larger. */
#define SHORT_WITH_A_KEY ((size_t)128 * 1024)

static int64_t member_of_key(const struct service *service, const char *key)
{
	struct key_claim claim;

	return key_read(&service->secret, key, &claim) && key_is_members(claim) ? claim.id : 0;
}

/* The length up to the first empty line, or SIZE_MAX if there is none. */
static size_t length_of_headers(const struct raw_mail *mail)
{
	const char *at = mail->bytes, *end = at + mail->size;

	while ((at = memchr(at, '\n', end - at)) && ++at < end)
		if (*at == '\n' || (*at == '\r' && at + 1 < end && at[1] == '\n'))
			return at - mail->bytes;
	return SIZE_MAX;
}

struct inbox_source lane_find_source(struct transaction *transaction, struct raw_mail mail)
{
	const char *start =
		text_slice(transaction->arena, mail.bytes, MIN(mail.size, SHORT_MESSAGE));
	struct sender_signs signs = {.envelope_sender = mail.sender};
	struct key_claim claim;

	if (key_read(&transaction->service->secret,
		     key_in_plain_sight(transaction->arena, mail.recipient, start), &claim)) {
		signs.member_id = key_is_members(claim) ? claim.id : 0;
		signs.question_id = claim.kind == KEY_QUESTION ? claim.id : 0;
		signs.key_generation = claim.generation;
	}
	return inbox_source(transaction->db, signs, FLOOD_IS_FULL);
}

struct lane_choice lane_choose(struct transaction *transaction, struct raw_mail mail, size_t size,
			       bool is_of_flood)
{
	const struct service *service = transaction->service;
	struct parse_request request = {mail, {service->address}, .headers_only = true};
	struct incoming headers;

	if (size <= SHORT_MESSAGE && !is_of_flood)
		return (struct lane_choice){LANE_SHORT};

	size_t length = length_of_headers(&mail);

	/* In doubt it keeps its place before all later mail, and every deadline. */
	if (length == SIZE_MAX && mail.size < size)
		return (struct lane_choice){LANE_SHORT};
	request.raw.size = MIN(mail.size, MAX(length, BEGINNING_BYTES));

	enum parser_outcome outcome = parser_ask(transaction->arena, &request, &headers);

	if (outcome == JOB_NOT_RUN)
		return (struct lane_choice){LANE_SHORT};
	if (outcome == JOB_BROKE)
		headers = (struct incoming){0};

	int64_t member_id = member_of_key(service, headers.key);

	if (member_id && size <= SHORT_WITH_A_KEY && !is_of_flood)
		return (struct lane_choice){LANE_SHORT};

	/* The key may lie further on, or be encoded. But an order also needs its member's From. */
	struct ids games = inbox_games_concerned(transaction->db, member_id, headers.from);

	return (struct lane_choice){games.count ? LANE_MEMBERS : LANE_STRANGERS, games};
}

static struct ids games_of(struct transaction *transaction, const struct incoming *incoming)
{
	return inbox_games_concerned(transaction->db,
				     member_of_key(transaction->service, incoming->key),
				     incoming->from);
}

void lane_put_off(struct transaction *transaction, int64_t id, const struct incoming *incoming,
		  int64_t locked_game)
{
	struct ids games = games_of(transaction, incoming);

	PUSH(transaction->arena, games, locked_game);
	inbox_put_off(transaction->db, id, games);
}

bool lane_give_way(struct transaction *transaction, const struct inbox_row *row,
		   const struct incoming *incoming)
{
	if (!row->may_overtake)
		return false;

	struct ids games = games_of(transaction, incoming);

	return games.count && inbox_queue_behind(transaction->db, row->id, games);
}
