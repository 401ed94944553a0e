#include "mail/parse/reply/quote_header.h"

#include <string.h>

#include "mail/parse/pattern.h"

#define MAX_LENGTH 600
#define MAX_ATTRIBUTION_LINES 3
#define MAX_FIELDS 12
#define MAX_FIELD_LINES 4

#define WROTE                                                                                                              \
	"(?:\\b(?:wrote|writes|said|schrieb|schreef|geschreven|écrit|escribió|escreveu|escriure|"                        \
	"scritto|scris|skrev|skrifaði|kirjoitti|kirjutas|írta|napisał\\w?|pisze|napsal\\w?|"                            \
	"nap[ií]sal\\w?|napisao|rašė|rakstīja|yazdı|menulis|viết|έγραψε|написа\\w{0,2}|писал\\w?|" \
	"пишет|пише|כתב\\w?|كتب|نوشت|लिखा)(?!\\w)|写道|寫道|書きました|のメール|작성|เขียนว่า)"
#define COLON "\\s*[:：]"

static struct pattern wrote = {WROTE};
static struct pattern name_wrote = {"^((?-i:\\p{Lu})\\S* ){0,3}\\S+ (a |ha )?" WROTE
				    "\\S{0,3}" COLON "$"};
static struct pattern date = {"(?<!\\d)((19|20)\\d\\d(?!\\d)|\\d\\d?[./-]\\d\\d?[./-]\\d\\d)"};
static struct pattern time_of_day = {"(?<!\\d)\\d\\d?[:.h]\\d\\d(?!\\d)"};
static struct pattern day = {"^on (mon|tue|wed|thu|fri|sat|sun)\\w*,? .*\\d"};
static struct pattern address = {"[\\w\"]@[\\w-]"};
static struct pattern bracketed_address = {"[<\\[(] ?[^\\s<>@]+@[^\\s<>]+ ?[>\\])<]"};
static struct pattern ends_in_address = {"@[^\\s<>]+ ?>$"};
static struct pattern ends_near_address = {"@[^\\s<>]+( ?>\\S*( \\S+){0,4})?" COLON "$"};
static struct pattern ends_in_colon = {"[:：]\\*?$"};

static struct pattern separator = {"^\\W?[-_=—]{2,} ?[^-_=—\\s].{2,60}?[-_=—]{2,}"};
static struct pattern framed_attribution = {"^-{3,}.{1,200}" WROTE "[ :]*-{3,}$|^>>> .*\\d.* >>>$"};
static struct pattern old_message = {
	"^\\W*(begin forwarded message|(original|forwarded|reply) ?(e-?mail|message|nachricht)|"
	"(ursprüngliche|weitergeleitete) nachricht|original-nachricht|"
	"(message|mail|e-mail|courriel) (d.origine|original|transféré)|"
	"(mensaje|mensagem|messaggio|missatge|mesaj) (original|reenviad|encaminhad|inoltrat)\\w*|"
	"(oorspronkelijk|origineel|doorgestuurd) bericht|"
	"(oprindelig|opprinnelig|ursprungligt|original) ?(besked|meddelelse|melding|meddelande)|"
	"alkuperäinen viesti|eredeti üzenet|p[uů]vodn[ií] (zpráva|e-mail)|orijinal (mesaj|ileti)|"
	"(oryginalna|przekazana) wiadomość|wiadomość (oryginalna|przekazana)|"
	"(исходное|пересылаемое|пересланное|перенаправленное) сообщение|"
	"(вихідне|оригінальне|переслане) повідомлення|原始邮件|原始郵件|元のメッセージ|원본 메시지)"
	" ?([-_=—]{2}|:$)"};

#define FIELD(labels) "^\\*?(" labels ")\\*?" COLON
#define FROM_LABELS                                                                                         \
	"from|von|van|de|da|fra|från|frá|od|от|от кого|від|lähettäjä|feladó|kimden|de la|" \
	"nadawca|expéditeur|από|发件人|寄件者|差出人|보낸 ?사람|מאת|من"
#define OTHER_LABELS                                                                                                              \
	"sent|date|to|cc|subject|reply-to|gesendet|datum|an|betreff|verzonden|aan|onderwerp|"                                     \
	"envoyé( le)?|à|a|pour|objet|sujet|enviad[oa]( el| em)?|fecha|para|asunto|assunto|data|"                                \
	"inviato|oggetto|sendt|dato|til|emne|skickat|till|ämne|wysłano|wysłane|do|temat|"                                      \
	"отправлено|дата|кому|копия|тема|надіслано|odesláno|komu|předmět|lähetetty|aihe|" \
	"vastaanottaja|发送时间|收件人|主题|送信日時|宛先|件名"

static struct pattern any_field = {FIELD("\\pL[\\pL\\pM .-]{0,24}") "(?!//)"};
static struct pattern from_field = {FIELD(FROM_LABELS)};
static struct pattern known_field = {FIELD(FROM_LABELS "|" OTHER_LABELS)};

static const char *text_at(const struct lines *lines, size_t index)
{
	return lines_kind(lines, index) == LINE_TEXT &&
			       strlen(lines->items[index].bare) <= MAX_LENGTH
		       ? lines->items[index].bare
		       : NULL;
}

static bool is_dated(const char *text)
{
	return pattern_in(&date, text) || pattern_in(&day, text);
}

/* With no quote mark after it, an attribution cuts all that follows, so it needs more proof. */
static bool is_attribution(const char *text, bool before_quote)
{
	bool colon = pattern_in(&ends_in_colon, text);

	if (!colon && !before_quote)
		return false;

	bool verb = pattern_in(&wrote, text), dated = is_dated(text);
	bool timed = pattern_in(&time_of_day, text), named = pattern_in(&bracketed_address, text);

	if (!colon)
		return (dated || verb) &&
		       (pattern_in(&ends_in_address, text) || (dated && verb && (named || timed)));
	if (verb && (pattern_in(&address, text) || (dated && (timed || pattern_in(&day, text)))))
		return true;
	if (dated && (timed || g_ascii_isdigit(*text)) && pattern_in(&ends_near_address, text))
		return true;
	return before_quote && (named || (dated && timed) || (verb && (dated || timed)) ||
				pattern_in(&name_wrote, text));
}

/* A typed line can sit right above an attribution: the first line must have what the rest lacks. */
static bool is_wrapped(const char *first, const char *rest)
{
	if (is_dated(first) && !is_dated(rest))
		return true;
	return pattern_in(&bracketed_address, first) && !pattern_in(&address, rest) &&
	       (pattern_in(&wrote, first) || !is_dated(rest));
}

/* Gmail can wrap just before the ">" that closes the address. */
static const char *continuation_at(const struct lines *lines, size_t index, const char *so_far)
{
	const char *bracket = strrchr(so_far, '<');

	if (lines_kind(lines, index) == LINE_QUOTED && bracket && !strchr(bracket, '>') &&
	    pattern_in(&ends_in_colon, lines->items[index].bare))
		return lines->items[index].bare;
	return text_at(lines, index);
}

/* "Team Blue <blue@example.org> wrote:" only happens to start with a command. */
static bool is_typed_order(const struct lines *lines, size_t index)
{
	const char *text = lines->items[index].bare, *space = strchr(text, ' ');

	return lines_is_order(lines, index) &&
	       !(g_ascii_isupper(*text) && space && g_ascii_isupper(space[1]) &&
		 pattern_in(&bracketed_address, text) && pattern_in(&wrote, text));
}

static size_t attribution_end(const struct lines *lines, size_t first)
{
	const char *opening = text_at(lines, first), *whole = opening;
	size_t found = first;

	for (size_t end = first + 1;; end++) {
		if ((end == first + 1 || is_wrapped(opening, whole + strlen(opening) + 1)) &&
		    is_attribution(whole, lines_quote_follows(lines, end)))
			found = end;

		const char *next = continuation_at(lines, end, whole);

		if (!next || end - first == MAX_ATTRIBUTION_LINES ||
		    !strpbrk(opening, "0123456789@") || pattern_in(&ends_in_colon, whole))
			break;
		whole = text_format(lines->arena, "%s %s", whole, next);
	}
	return found > first && is_typed_order(lines, first) ? first : found;
}

/* Returns where the next field starts, past the wrapped lines of this one, or 0. */
static size_t next_field(const struct lines *lines, size_t field)
{
	if (lines_kind(lines, field + 1) == LINE_BLANK)
		return pattern_in(&known_field, text_at(lines, field + 2)) ? field + 2 : 0;
	for (size_t i = field + 1; i <= field + MAX_FIELD_LINES && text_at(lines, i); i++) {
		if (pattern_in(&any_field, text_at(lines, i)))
			return i;
		if (lines_is_order(lines, i))
			break;
	}
	return 0;
}

static size_t header_block_end(const struct lines *lines, size_t first)
{
	const char *opening = text_at(lines, first);
	size_t fields = 0, known = 0, end = first;
	bool from = false, addressed = false, dated = false;

	if (!pattern_in(&any_field, opening) || lines_is_order(lines, first))
		return first;
	for (size_t i = first; fields < MAX_FIELDS && (fields == 0 || i);
	     i = next_field(lines, i)) {
		const char *text = text_at(lines, i);

		/* What stands apart above a block, as "Phone: ..." does, is not of it. */
		if (fields && !known && lines_kind(lines, i - 1) == LINE_BLANK)
			return first;
		fields++;
		known += pattern_in(&known_field, text);
		from |= pattern_in(&from_field, text);
		addressed |= pattern_in(&address, text);
		dated |= pattern_in(&date, text);
		end = i + 1;
	}
	/* The rest of a long subject. */
	if (text_at(lines, end) && !lines_is_order(lines, end) &&
	    lines_quote_follows(lines, end + 1))
		end++;

	bool before_quote = lines_quote_follows(lines, end);
	int signs = addressed + dated + before_quote;

	if (pattern_in(&known_field, opening) && known >= 2 && (from || before_quote))
		return signs > 0 || known >= 3 ? end : first;
	/* Labels in a language that is not listed. */
	if (fields >= 3 && signs >= 2 &&
	    (known == 0 || (before_quote && !from) || pattern_in(&address, opening) ||
	     pattern_in(&date, opening)))
		return end;
	return first;
}

size_t quote_header_end(const struct lines *lines, size_t first)
{
	const char *text = text_at(lines, first);

	if (lines_kind(lines, first) != LINE_TEXT)
		return first;

	bool names_old_message = pattern_in(&old_message, lines->items[first].bare) ||
				 pattern_in(&framed_attribution, text);

	if (names_old_message || pattern_in(&separator, text)) {
		size_t next = lines_skip_blank(lines, first + 1);
		size_t end = text_at(lines, next) ? header_block_end(lines, next) : next;

		if (end > next)
			return end;
		if (names_old_message ||
		    (lines_kind(lines, next) == LINE_OPENING && !lines_is_order(lines, first)))
			return first + 1;
	}
	if (!text)
		return first;

	size_t end = header_block_end(lines, first);

	return end > first ? end : attribution_end(lines, first);
}
