/* Holds the proofs in a saved mail against a record that has passed. */
#include <glib.h>
#include <string.h>

#include "games/registry.h"
#include "proof/armour.h"
#include "proof/chain.h"
#include "referee/verify/audit.h"

/* A proof starts with its label and the game's id. A claim ends in phase and hash. */
#define SEED_FIELDS 3
#define SCRIPT_FIELDS 3
#define HEAD_FIELDS 4
#define RECEIPT_FIELDS 5
#define DECLINING_FIELDS 6

/* The entry that opened this phase, or else the first after which it could no longer open. */
static int64_t entry_opening(const struct audit *audit, int64_t phase_id)
{
	size_t index = 0;

	while (index + 1 < audit->entries.count &&
	       audit->entries.items[index].phase_after < phase_id)
		index++;
	return (int64_t)index + 1;
}

/* A brief proof has only the start of the hash that ends a claim. */
static bool claims_agree(const char *whole, const char *claim)
{
	return whole && text_starts(whole, claim) &&
	       (text_equal(whole, claim) || strlen(strrchr(claim, ':') + 1) == BRIEF_HASH_LENGTH);
}

static bool is_brief(struct strings fields)
{
	return strlen(fields.items[fields.count - 1]) == BRIEF_HASH_LENGTH;
}

static const struct message *audit_declining(struct arena *arena, const struct audit *audit,
					     const char *claim)
{
	FOR_EACH (entry, audit->entries)
		if (claims_agree(entry->declining_claim, claim))
			return MESSAGE(arena, "verify.mail.declined",
				       ARG_NUMBER("number", entry - audit->entries.items + 1));
	return NULL;
}

static const struct message *audit_claim(struct arena *arena, const struct audit *audit,
					 struct strings fields)
{
	const char *signature = is_brief(fields) ? NULL : fields.items[--fields.count];
	bool is_head = text_equal(fields.items[0], "head");
	bool declines = !is_head && fields.count == DECLINING_FIELDS &&
			text_equal(fields.items[2], DECLINED_FIELD);
	int64_t phase_id;

	if ((!declines && fields.count != (is_head ? HEAD_FIELDS : RECEIPT_FIELDS)) ||
	    !text_number(fields.items[fields.count - 2], 0, INT32_MAX, &phase_id))
		return MESSAGE(arena, "verify.mail.damaged");

	const char *claim = strings_join(arena, fields, ":");

	if (signature && !claim_is_signed(arena, audit->replay.server_key, claim, signature))
		return MESSAGE(arena, "verify.mail.other-key");
	if (declines)
		return audit_declining(arena, audit, claim);
	FOR_EACH (entry, audit->entries)
		if (claims_agree(is_head ? entry->head_claim : entry->receipt_claim, claim))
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

	if (fields.count == SEED_FIELDS && claims_agree(text_format(arena, ":%s", seed),
							text_format(arena, ":%s", fields.items[2])))
		return NULL;
	return MESSAGE(arena, "verify.mail.seed");
}

static const struct message *audit_script(struct arena *arena, const struct audit *audit,
					  struct strings fields)
{
	FOR_EACH (edition, audit->replay.editions)
		if (fields.count == SCRIPT_FIELDS &&
		    claims_agree(text_format(arena, ":%s", game_edition(*edition)),
				 text_format(arena, ":%s", fields.items[2])))
			return NULL;
	return MESSAGE(arena, "verify.mail.script");
}

static const struct {
	const char *label;
	const struct message *(*audit)(struct arena *arena, const struct audit *audit,
				       struct strings fields);
} kinds[] = {
	{"head", audit_claim},
	{"receipt", audit_claim},
	{"seed", audit_seed},
	{"script", audit_script},
};

static bool is_part_of_name(char character)
{
	return g_ascii_isalnum(character) || character == '-' || character == '_';
}

static bool mentions(const char *text, const char *name)
{
	for (const char *at = text; at && *name && (at = strcasestr(at, name)); at++)
		if ((at == text || !is_part_of_name(at[-1])) && !is_part_of_name(at[strlen(name)]))
			return true;
	return false;
}

/* As in "Re: saga: Day 1". A reply or a forward has lost the list's header. */
static bool subject_names_a_game(const char *subject)
{
	return subject && g_regex_match_simple("^\\S+: (?:(?:re|fwd?): )*+[a-z0-9_-]+: ", subject,
					       G_REGEX_CASELESS, 0);
}

/*
 * The mail is of a game with another id. A whole mailbox holds many such, with the same server's
 * key, so one is set aside if it shows that its game has another name too.
 */
static const struct message *audit_other_game(struct arena *arena, const struct audit *audit,
					      const struct audited_mail *mail, const char *uid)
{
	const char *name = audit->replay.name;

	if (mail->game_name ? strcasecmp(mail->game_name, name) == 0
			    : mentions(mail->subject, name))
		return MESSAGE(arena, "verify.mail.namesake", ARG_TEXT("name", name),
			       ARG_TEXT("uid", uid));
	if (!mail->game_name && !subject_names_a_game(mail->subject))
		return MESSAGE(arena, "verify.mail.nameless", ARG_TEXT("uid", uid));
	return NULL;
}

static bool repeats_another(struct strings found, const char *content)
{
	FOR_EACH (other, found)
		if (strlen(*other) > strlen(content) && strchr(content, ':') &&
		    claims_agree(*other, content))
			return true;
	return false;
}

const struct message *audit_mail(struct arena *arena, const struct audit *audit,
				 const struct audited_mail *mail, struct mail_finding *finding)
{
	const char *uid = audit->replay.uid;
	const char *other_uid = text_equal(mail->game_uid, uid) ? NULL : mail->game_uid;
	struct strings keys = armour_find(arena, mail->text, "server");

	*finding = (struct mail_finding){0};
	for (size_t i = 0; i < COUNT_OF(kinds); i++) {
		struct strings found = armour_find(arena, mail->text, kinds[i].label);

		FOR_EACH (content, found) {
			struct strings fields = text_split(arena, *content, ':');

			if (fields.count < 2)
				return MESSAGE(arena, "verify.mail.damaged");
			if (repeats_another(found, *content))
				continue;
			if (!text_equal(fields.items[1], uid)) {
				other_uid = fields.items[1];
				continue;
			}

			const struct message *wrong = kinds[i].audit(arena, audit, fields);

			if (wrong)
				return wrong;
			finding->proofs++;
		}
	}
	if (finding->proofs && keys.count &&
	    !strings_contain(keys, text_format(arena, "server:%s", audit->replay.server_key)))
		return MESSAGE(arena, "verify.mail.other-key");
	finding->of_other_game = other_uid && !finding->proofs;
	return other_uid ? audit_other_game(arena, audit, mail, other_uid) : NULL;
}
