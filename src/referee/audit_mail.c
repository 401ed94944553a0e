/* Holds the proofs in a saved mail against a record that has passed. */
#include "base/armour.h"
#include "base/chain.h"
#include "referee/audit.h"

/* A proof starts with its label and the game's id. A claim ends in phase, hash and signature. */
#define SEED_FIELDS 3
#define HEAD_FIELDS 5
#define RECEIPT_FIELDS 6

/* The entry that opened this phase, or else the first after which it could no longer open. */
static int64_t entry_opening(const struct audit *audit, int64_t phase_id)
{
	size_t index = 0;

	while (index + 1 < audit->entries.count &&
	       audit->entries.items[index].phase_after < phase_id)
		index++;
	return (int64_t)index + 1;
}

static const struct message *audit_claim(struct arena *arena, const struct audit *audit,
					 struct strings fields)
{
	bool is_head = text_equal(fields.items[0], "head");
	int64_t phase_id;

	if (fields.count != (is_head ? HEAD_FIELDS : RECEIPT_FIELDS) ||
	    !text_number(fields.items[fields.count - 3], 0, INT32_MAX, &phase_id))
		return MESSAGE(arena, "verify.mail.damaged");

	const char *signature = fields.items[--fields.count];
	const char *claim = strings_join(arena, fields, ":");

	if (!claim_is_signed(arena, audit->replay.server_key, claim, signature))
		return MESSAGE(arena, "verify.mail.other-key");
	FOR_EACH (entry, audit->entries)
		if (text_equal(claim, is_head ? entry->head_claim : entry->receipt_claim))
			return NULL;
	return MESSAGE(arena, is_head ? "verify.mail.head" : "verify.mail.receipt",
		       ARG_NUMBER("phase", phase_id),
		       ARG_NUMBER("number", entry_opening(audit, phase_id)),
		       ARG_TEXT("seat", fields.items[2]));
}

static const struct message *audit_seed(struct arena *arena, const struct audit *audit,
					struct strings fields)
{
	const char *seed = text_hex(arena, audit->replay.match.chance.seed.bytes, SEED_SIZE);

	if (fields.count == SEED_FIELDS && text_equal(fields.items[2], seed))
		return NULL;
	return MESSAGE(arena, "verify.mail.seed");
}

static const struct {
	const char *label;
	const struct message *(*audit)(struct arena *arena, const struct audit *audit,
				       struct strings fields);
} kinds[] = {
	{"head", audit_claim},
	{"receipt", audit_claim},
	{"seed", audit_seed},
};

const struct message *audit_mail(struct arena *arena, const struct audit *audit, const char *text,
				 size_t *proofs)
{
	struct strings keys = armour_find(arena, text, "server");

	*proofs = 0;
	for (size_t i = 0; i < COUNT_OF(kinds); i++) {
		struct strings found = armour_find(arena, text, kinds[i].label);

		FOR_EACH (content, found) {
			struct strings fields = text_split(arena, *content, ':');

			if (fields.count < 2)
				return MESSAGE(arena, "verify.mail.damaged");
			if (!text_equal(fields.items[1], audit->replay.uid))
				continue;

			const struct message *wrong = kinds[i].audit(arena, audit, fields);

			if (wrong)
				return wrong;
			++*proofs;
		}
	}
	if (*proofs && keys.count &&
	    !strings_contain(keys, text_format(arena, "server:%s", audit->replay.server_key)))
		return MESSAGE(arena, "verify.mail.other-key");
	return NULL;
}
