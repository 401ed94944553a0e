#include "referee/verify/audit.h"

#include "proof/armour.h"
#include "proof/signed_text.h"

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

/* On the latest entry. `remark` may be NULL. */
static void add_remark(struct audit *audit, int64_t phase_id, const struct message *remark)
{
	struct arena *arena = audit->replay.match.arena;

	if (remark)
		PUSH_MESSAGE(arena, audit->remarks, "verify.remark",
			     ARG_NUMBER("number", audit->entries.count),
			     ARG_NUMBER("phase", phase_id), ARG_MESSAGE("what", remark));
}

/* The players were shown only the name, so an operator could have put any text behind it. */
static const struct message *remark_on_document(struct arena *arena,
						const struct match_setup *match_setup)
{
	const struct option_spec *spec = options_find_document(match_setup->game->options);
	const struct facts *options = &match_setup->setup.options;
	const char *value = spec ? facts_get(options, spec->name) : NULL;

	if (!value ||
	    text_equal(option_document(arena, spec, value), options_document(arena, spec, options)))
		return NULL;
	return MESSAGE(arena, "verify.remark.document", ARG_TEXT("name", spec->name),
		       ARG_TEXT("value", value));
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
	struct signed_text block;

	if (!json_is_object(entry) || !hex_read(json_text_at(line, "salt"), salt, sizeof salt))
		return MESSAGE(arena, "verify.malformed");
	if (json_number_at(line, "number") != number)
		return MESSAGE(arena, "verify.missing");

	const char *hash = chain_extend(arena, head, salt, json_write(arena, entry));
	const char *head_hex = text_hex(arena, head, CHAIN_HASH_SIZE);

	if (!text_equal(head_hex, json_text_at(line, "head")))
		return MESSAGE(arena, "verify.chain");

	replay->script = json_text_at(line, "script");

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
	if (signed_text_from_json(arena, json_object_get(entry, "signed"), &block))
		audited.declining_claim = claim_of_declining(arena, block.uid, block.seat,
							     block.phase_id, block.text_hash);
	PUSH(arena, audit->entries, audited);
	if (number == 1)
		add_remark(audit, phase_id, remark_on_document(arena, &replay->match.match_setup));
	add_remark(audit, phase_id, remark);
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
