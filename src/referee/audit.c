#include "referee/audit.h"

#include <string.h>

#include "base/armour.h"
#include "base/chain.h"

/* With a key given twice, a person and this program could read one line in two ways. */
static const json_t *read_line(struct arena *arena, const char *line)
{
	return json_in(arena, json_loads(line, JSON_REJECT_DUPLICATES, NULL));
}

static const struct message *at_entry(struct arena *arena, size_t number,
				      const struct message *reason)
{
	return MESSAGE(arena, "verify.entry", ARG_NUMBER("number", (int64_t)number),
		       ARG_MESSAGE("reason", reason));
}

static const struct message *audit_entry(struct audit *audit, const json_t *line,
					 unsigned char head[CHAIN_HASH_SIZE])
{
	struct replay *replay = &audit->replay;
	struct arena *arena = replay->match.arena;
	const json_t *entry = json_object_get(line, "entry");
	int64_t number = (int64_t)audit->entries.count + 1,
		phase_id = replay->match.chance.phase_id;
	unsigned char salt[CHAIN_SALT_SIZE];
	const struct message *remark;

	if (!json_is_object(entry) || !hex_read(json_text_at(line, "salt"), salt, sizeof salt))
		return MESSAGE(arena, "verify.malformed");
	if (json_number_at(line, "number") != number)
		return MESSAGE(arena, "verify.missing");

	const char *hash = chain_extend(arena, head, salt, json_write(arena, entry));
	const char *head_hex = text_hex(arena, head, CHAIN_HASH_SIZE);

	if (!text_equal(head_hex, json_text_at(line, "head")))
		return MESSAGE(arena, "verify.chain");

	const struct message *wrong = replay_entry(replay, entry, &remark);
	struct audited_entry audited = {replay->match.chance.phase_id};
	seat_t seat = (seat_t)json_number_at(entry, "seat");

	if (wrong)
		return wrong;
	if (json_object_get(entry, "position"))
		audited.head_claim =
			claim_of_head(arena, replay->uid, audited.phase_after, head_hex);
	if (seat)
		audited.receipt_claim = claim_of_receipt(arena, replay->uid, seat, phase_id, hash);
	PUSH(arena, audit->entries, audited);
	if (remark)
		PUSH(arena, audit->remarks,
		     MESSAGE(arena, "verify.remark", ARG_NUMBER("number", number),
			     ARG_NUMBER("phase", phase_id), ARG_MESSAGE("what", remark)));
	return NULL;
}

static const struct message *audit_end(const struct audit *audit, const json_t *closing,
				       const unsigned char head[CHAIN_HASH_SIZE])
{
	const struct replay *replay = &audit->replay;
	struct arena *arena = replay->match.arena;
	size_t count = audit->entries.count;

	if (!replay->is_over || json_number_at(closing, "entries") > (int64_t)count)
		return at_entry(arena, count + 1, MESSAGE(arena, "verify.missing"));
	if (!closing)
		return at_entry(arena, count, MESSAGE(arena, "verify.cut-short"));
	if (!claim_is_signed(
		    arena, replay->server_key,
		    claim_of_end(arena, replay->uid, text_hex(arena, head, CHAIN_HASH_SIZE)),
		    json_text_at(closing, "signature")))
		return at_entry(arena, count, MESSAGE(arena, "verify.end-signature"));
	return NULL;
}

const struct message *audit_record(struct arena *arena, const char *export, struct audit *audit)
{
	struct strings lines = text_split(arena, text_trim(arena, export), '\n');
	const json_t *header = read_line(arena, lines.count ? lines.items[0] : ""), *closing = NULL;
	unsigned char head[CHAIN_HASH_SIZE] = {0};

	*audit = (struct audit){{{arena}}};
	if (!text_equal(json_text_at(header, "format"), EXPORT_FORMAT))
		return MESSAGE(arena, "verify.no-export");
	if (json_number_at(header, "version") != EXPORT_VERSION)
		return MESSAGE(arena, "verify.other-version");
	if (!hex_read(json_text_at(header, "seed"), audit->replay.match.chance.seed.bytes,
		      SEED_SIZE))
		return at_entry(arena, 1, MESSAGE(arena, "verify.seed"));
	for (size_t number = 1; number < lines.count; number++) {
		const json_t *line = read_line(arena, lines.items[number]);
		const struct message *wrong = NULL;

		if (number == lines.count - 1 && json_object_get(line, "entries"))
			closing = line;
		else
			wrong = audit_entry(audit, line, head);
		if (wrong)
			return at_entry(arena, number, wrong);
	}
	return audit_end(audit, closing, head);
}

/* The entry that opened this phase, or else the first after which it could no longer open. */
static int64_t entry_opening(const struct audit *audit, int64_t phase_id)
{
	size_t index = 0;

	while (index + 1 < audit->entries.count &&
	       audit->entries.items[index].phase_after < phase_id)
		index++;
	return (int64_t)index + 1;
}

/* The fields are the claim's, of which the last two are a phase and a hash, and a signature. */
static const struct message *audit_claim(const struct audit *audit, struct strings fields)
{
	struct arena *arena = audit->replay.match.arena;
	bool is_head = text_equal(fields.items[0], "head");
	int64_t phase_id;

	if (fields.count != (is_head ? 5 : 6) ||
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

static const struct message *audit_seed(const struct audit *audit, struct strings fields)
{
	const struct match *match = &audit->replay.match;

	if (fields.count == 3 &&
	    text_equal(fields.items[2],
		       text_hex(match->arena, match->chance.seed.bytes, SEED_SIZE)))
		return NULL;
	return MESSAGE(match->arena, "verify.mail.seed");
}

const struct message *audit_mail(const struct audit *audit, const char *text, size_t *proofs)
{
	static const char *const labels[] = {"head", "receipt", "seed"};
	struct arena *arena = audit->replay.match.arena;
	struct strings keys = armour_find(arena, text, "server");

	*proofs = 0;
	for (size_t i = 0; i < COUNT_OF(labels); i++) {
		struct strings found = armour_find(arena, text, labels[i]);

		FOR_EACH (content, found) {
			struct strings fields = text_split(arena, *content, ':');

			if (fields.count < 2)
				return MESSAGE(arena, "verify.mail.damaged");
			if (!text_equal(fields.items[1], audit->replay.uid))
				continue;

			const struct message *wrong = text_equal(labels[i], "seed")
							      ? audit_seed(audit, fields)
							      : audit_claim(audit, fields);

			if (wrong)
				return wrong;
			++*proofs;
		}
	}
	if (!*proofs)
		return MESSAGE(arena, "verify.mail.none");
	if (keys.count &&
	    !strings_contain(keys, text_format(arena, "server:%s", audit->replay.server_key)))
		return MESSAGE(arena, "verify.mail.other-key");
	return NULL;
}
