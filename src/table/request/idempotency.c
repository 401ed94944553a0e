/* Knowing a request that comes a second time. */
#include <sodium.h>
#include <string.h>

#include "table/core/editions.h"
#include "table/request/request.h"

static const char *const verdict_names[] = {
	[VERDICT_ACCEPTED] = "accepted", [VERDICT_REFUSED] = "refused", [VERDICT_STALE] = "stale",
	[VERDICT_ASKED] = "asked",       [VERDICT_UNREAD] = "unread",
};

const char *verdict_name(enum verdict verdict)
{
	return verdict_names[verdict];
}

static struct fingerprint fingerprint_of(struct strings identity)
{
	struct fingerprint fingerprint;
	crypto_generichash_state hash;

	crypto_generichash_init(&hash, NULL, 0, sizeof fingerprint.bytes);
	FOR_EACH (part, identity)
		crypto_generichash_update(&hash, (const unsigned char *)*part, strlen(*part) + 1);
	crypto_generichash_final(&hash, fingerprint.bytes, sizeof fingerprint.bytes);
	return fingerprint;
}

bool request_is_repeat(struct transaction *transaction, struct strings identity)
{
	struct fingerprint request = fingerprint_of(identity);

	return !seen_request_claim(transaction->db, &request);
}

void request_expect(struct transaction *transaction, const struct strings *identities, size_t count)
{
	struct fingerprints requests = {0};

	for (size_t i = 0; i < count; i++)
		PUSH(transaction->arena, requests, fingerprint_of(identities[i]));
	transaction->ahead.new_requests = seen_request_find_new(transaction->db, requests);
}

/* A request that was expected twice is new only the first time. */
static bool strike_off(struct fingerprints *requests, const struct fingerprint *request)
{
	size_t before = requests->count;

	requests->count = 0;
	for (size_t i = 0; i < before; i++)
		if (memcmp(&requests->items[i], request, sizeof *request) != 0)
			requests->items[requests->count++] = requests->items[i];
	return requests->count < before;
}

bool request_recall_answer(struct transaction *transaction, struct strings identity,
			   struct answer *earlier)
{
	struct fingerprint request = fingerprint_of(identity);
	const char *kept = strike_off(&transaction->ahead.new_requests, &request)
				   ? NULL
				   : seen_request_answer(transaction->db, &request);

	if (!kept)
		return false;
	*earlier = (struct answer){0};
	if (!*kept)
		return true;

	json_t *value = json_read(transaction->arena, kept);

	*earlier = (struct answer){VERDICT_REFUSED, NEW(transaction->arena, struct letter),
				   .needs_confirming = json_flag_at(value, "needs_confirming")};
	if (!letter_recall(transaction->arena, transaction->db,
			   json_write(transaction->arena, json_object_get(value, "letter")),
			   earlier->letter))
		db_fail(transaction->db, "the answer kept for a repeated request cannot be read");
	for (size_t verdict = 0; verdict < COUNT_OF(verdict_names); verdict++)
		if (text_equal(verdict_names[verdict], json_text_at(value, "verdict")))
			earlier->verdict = verdict;
	return true;
}

void request_keep_answer(struct transaction *transaction, struct strings identity,
			 const struct answer *answer)
{
	struct fingerprint request = fingerprint_of(identity);

	seen_request_keep_answer(
		transaction->db, &request,
		text_format(transaction->arena, "{\"verdict\":\"%s\",%s\"letter\":%s}",
			    verdict_name(answer->verdict),
			    answer->needs_confirming ? "\"needs_confirming\":true," : "",
			    letter_write(transaction->arena, answer->letter)));
}
