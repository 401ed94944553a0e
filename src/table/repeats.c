/* Knowing a request that comes a second time. */
#include <sodium.h>
#include <string.h>

#include "store/history.h"
#include "table/door.h"

static const char *const verdict_names[] = {
	[VERDICT_ACCEPTED] = "accepted", [VERDICT_REFUSED] = "refused", [VERDICT_STALE] = "stale",
	[VERDICT_ASKED] = "asked",       [VERDICT_UNREAD] = "unread",
};

const char *verdict_name(enum verdict verdict)
{
	return verdict_names[verdict];
}

static void take_fingerprint(struct strings parts, unsigned char fingerprint[FINGERPRINT_SIZE])
{
	crypto_generichash_state hash;

	crypto_generichash_init(&hash, NULL, 0, FINGERPRINT_SIZE);
	FOR_EACH (part, parts)
		crypto_generichash_update(&hash, (const unsigned char *)*part, strlen(*part) + 1);
	crypto_generichash_final(&hash, fingerprint, FINGERPRINT_SIZE);
}

bool door_is_repeat(struct visit *visit, struct strings parts, struct answer *earlier)
{
	unsigned char fingerprint[FINGERPRINT_SIZE];
	const char *kept = NULL;

	take_fingerprint(parts, fingerprint);
	if (judged_add(visit->db, fingerprint, &kept))
		return false;
	if (!earlier)
		return true;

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

void door_keep_answer(struct visit *visit, struct strings parts, const struct answer *answer)
{
	unsigned char fingerprint[FINGERPRINT_SIZE];

	take_fingerprint(parts, fingerprint);
	judged_keep_answer(visit->db, fingerprint,
			   text_format(visit->arena, "{\"verdict\":\"%s\",\"letter\":%s}",
				       verdict_name(answer->verdict),
				       letter_write(visit->arena, answer->letter)));
}
