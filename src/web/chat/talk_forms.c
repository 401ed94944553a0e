#include "web/chat/talk_forms.h"

#include <string.h>

#include "table/core/settings.h"
#include "table/core/talk_channels.h"
#include "web/http/layout.h"

static void put_alliances(json_t *values, const struct table *table, const struct member *member,
			  const struct conversation *open, const struct reader *reader)
{
	struct alliances known = alliances_known_to(table, member);
	bool may_recruit = players_form_alliances(table);

	put_flag(values, "may_form", may_recruit);
	FOR_EACH (alliance, known) {
		bool is_invited = audience_has(alliance->invited, member->seat);

		if (!is_invited && !text_equal(alliance->conversation, open->name))
			continue;

		json_t *item = put_item(values, is_invited ? "invitations" : "open_alliance");

		put_text(item, "alliance", alliance->conversation);
		put_text(item, "label",
			 message_words(table->arena, alliance_label(table->arena, alliance),
				       reader));
		put_flag(item, "may_invite", may_recruit && alliance->founder);
	}
	put_flag(values, "has_alliance_forms",
		 may_recruit || json_object_get(values, "invitations") ||
			 json_object_get(values, "open_alliance"));
}

void talk_forms_put(json_t *values, const struct table *table, const struct member *member,
		    const struct conversation *open, const struct reader *reader)
{
	if (table->row.stage != STAGE_RUNNING || member->role == ROLE_WATCHER)
		return;
	put_flag(values, "may_roll", table_offers(table, DICE_SETTING));
	if (member->seat && !audience_has(table->phase_info.out, member->seat))
		put_alliances(values, table, member, open, reader);
}

static const char *field(const struct exchange *exchange, const char *name)
{
	return text_trim(exchange->arena, exchange_field(exchange, name));
}

static void read_roll(const struct exchange *exchange, const char *secrecy, struct talk_form *form)
{
	seat_t seat = exchange->member->seat;

	form->command = text_format(exchange->arena, "roll %s %s: %s", secrecy,
				    field(exchange, "dice"), field(exchange, "reason"));
	form->conversation = seat && text_equal(secrecy, "secret")
				     ? conversation_notes_name(exchange->arena, seat)
				     : TABLE_CONVERSATION;
}

static void read_alliance(const struct exchange *exchange, const char *verb, struct talk_form *form)
{
	struct arena *arena = exchange->arena;
	bool is_new = text_equal(verb, "new");
	const char *name = field(exchange, is_new ? "alliance_name" : "alliance");

	form->command = text_format(arena, "alliance %s %s: %s", verb, name,
				    field(exchange, is_new ? "first_members" : "members"));
	form->conversation =
		is_new ? alliance_conversation(arena, exchange->member->seat, name) : name;
}

bool talk_form_read(const struct exchange *exchange, struct talk_form *form)
{
	struct arena *arena = exchange->arena;
	const char *secrecy = exchange_field(exchange, "roll"),
		   *verb = exchange_field(exchange, "verb");

	*form = (struct talk_form){0};
	if (strings_contain(text_words(arena, "open secret"), secrecy))
		read_roll(exchange, secrecy, form);
	else if (strings_contain(text_words(arena, "new invite join decline leave"), verb))
		read_alliance(exchange, verb, form);
	else
		return false;
	if (strpbrk(form->command, ";\n"))
		form->objection = MESSAGE(arena, "web.forms.one-line");
	return true;
}
