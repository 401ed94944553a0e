/* Knowing a request that comes a second time. */
#include <sodium.h>
#include <string.h>

#include "table/door.h"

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

bool door_is_repeat(struct visit *visit, struct strings identity)
{
	struct fingerprint request = fingerprint_of(identity);

	return !judged_claim(visit->db, &request);
}

void door_expect(struct visit *visit, const struct strings *identities, size_t count)
{
	struct fingerprints requests = {0};

	for (size_t i = 0; i < count; i++)
		PUSH(visit->arena, requests, fingerprint_of(identities[i]));
	visit->ahead.new_requests = judged_find_new(visit->db, requests);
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

bool door_recall_answer(struct visit *visit, struct strings identity, struct answer *earlier)
{
	struct fingerprint request = fingerprint_of(identity);
	const char *kept = strike_off(&visit->ahead.new_requests, &request)
				   ? NULL
				   : judged_answer(visit->db, &request);

	if (!kept)
		return false;

	json_t *value = json_read(visit->arena, kept);

	*earlier = (struct answer){VERDICT_REFUSED, NEW(visit->arena, struct letter)};
	if (!letter_read(visit->arena, json_write(visit->arena, json_object_get(value, "letter")),
			 earlier->letter))
		db_fail(visit->db, "the answer kept for a repeated request cannot be read");
	for (size_t verdict = 0; verdict < COUNT_OF(verdict_names); verdict++)
		if (text_equal(verdict_names[verdict], json_text_at(value, "verdict")))
			earlier->verdict = verdict;
	return true;
}

void door_keep_answer(struct visit *visit, struct strings identity, const struct answer *answer)
{
	struct fingerprint request = fingerprint_of(identity);

	judged_keep_answer(visit->db, &request,
			   text_format(visit->arena, "{\"verdict\":\"%s\",\"letter\":%s}",
				       verdict_name(answer->verdict),
				       letter_write(visit->arena, answer->letter)));
}
