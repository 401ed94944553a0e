#include "mail/parse/reply/signature.h"

#include <string.h>

#include "mail/parse/pattern.h"
#include "mail/parse/reply/commands.h"
#include "mail/parse/reply/sign_off.h"
#include "mail/parse/reply/typed.h"

#define MAX_TAG_LINE_LENGTH 500
#define MAX_NOTICE_LINES 12
#define MAX_SIGNATURE_LINES 15

#define SENT                                                                                                             \
	"^\\W*(sent (securely )?(from|via|with|using|by)|secured (by|with)|von mein\\w+|gesendet (von|mit)|"             \
	"diese nachricht wurde von|envoyé (de|depuis|à partir|avec)|"                                                  \
	"enviado (desde|do|de|a partir)|inviato (da|dal|con)|"                                                           \
	"(verzonden|verstuurd) (vanaf|vanuit|met)|sendt fra|skickat från|lähetetty|"                                   \
	"wysłan[aeo] (z|ze|za|przez|przy)|wiadomość (została )?(wysłana|napisana) (z|ze|za|na|w|przy)|odesláno z|" \
	"(письмо )?отправлено (с|со|из|через)|(надіслано|відправлено) (з|із))\\b"
#define CLIENT                                                                                                                        \
	"(iphone|ipad|android|outlook|galaxy|samsung|huawei|xiaomi|xperia|blackberry|windows|redmi|"                                  \
	"yahoo|proton|gmail|mail\\b|phone|mobil|tablet|smartfon|telefon|poczt|почт|пошт|телефон|"                      \
	"смартфон|устройств|приложени|aplikacj|urządzeni|yandex|яндекс|rambler|рамблер|tuta|" \
	"thunderbird|superhuman|\\b(app|ios|aol|gmx|wp|o2|onet\\w*|interi[ai]|spark|icloud)\\b)"
#define LINKS "(\\W*https?://\\S+)*\\W*$"

static struct pattern tag_line = {
	SENT
	".{0,40}" CLIENT "[^;]{0,100}" LINKS "|^sent from my( \\S+){1,3}$|"
	"^(iphone|ipad|android)\\S{0,8}(から送信|gönderildi|küldve)|^(发自我的|從我的)\\s?\\w+|"
	"^\\W*((get|obtenir|télécharger|obtener|obter|scarica|pobierz|uzyskaj|скача\\w+|получит\\w+)"
	"( \\w+)? (outlook|\\w*mail|typeapp|\\w+ poczt\\w+)|outlook)\\W* "
	"(for|für|voor|pour|para|per|dla|na|для)( systemu)? (ios|android|mac)|"
	"^\\W*yahoo (mail|poczta|почта) ?: (\\w+,? ){2,5}\\w+" LINKS "|"
	"^\\W*(virus-free|wolny od wirusów|без вирусов)\\W*www\\.|"
	"^\\W*please consider the environment|^this e-?mail (has been|was) (checked|scanned) (for viruses|by)|^www\\.av(ast|g)\\.com$"};
/* "Sent from my phone, so briefly: Bob lies" */
static struct pattern says_more = {
	"^(?!\\W*yahoo|.*(excuse|typo|brevity|опечат|краткость|literówk|virus|environment))"
	"(.*[,:] (?!.*" CLIENT ")(\\S+ ){2}\\S|.*" CLIENT "\\S*( (?-i:\\p{Ll})+){4})"};

static struct pattern only_marks = {"^[\\W_]*$"};

static struct pattern notice_opening = {
	"^\\W*(confidential|disclaimer|legal (notice|disclaimer)|privileged|important|notice|"
	"caution|warning|please note|this (e-?mail|message|communication|transmission|electronic)|"
	"the (information|contents?) |if you (are not|have received)|diese (e-?mail|nachricht)|"
	"der inhalt|ce (message|courriel|mail)|este (mensaje|correo|e-?mail)|esta mensagem|"
	"quest[oa] (messaggio|e-?mail)|le informazioni|dit (bericht|e-?mail)|de informatie|"
	"(ta|niniejsza) wiadomość|treść (tej|niniejszej)|(данное|это|настоящее) .{0,24}"
	"(сообщение|письмо)|информация|уведомление о)"};

/* Nobody talks of these by chance, and no notice is without one. */
static struct pattern legal_terms[] = {
	{"confiden[tcz]ia|confidentiel|vertraulich|vertrouwelijk|riservat|poufn|конфиденциальн|"
	 "tajemnic\\w+ przedsięb|коммерческ\\w+ тайн"},
	{"przeznaczon\\w+ (jest )?wyłącznie|предназнач\\w+ (только|исключительно)|"
	 "intended (solely |only |exclusively )?(recipient|addressee|for the )|addressee|adressat|"
	 "destinat[aá]|geadresseerde|adresa[tc]|адресат|(zamierzon|właściw)\\w+ odbiorc|"
	 "(надлежащ|предполагаем|указанн)\\w+ получател"},
};
static struct pattern company_notice = {
	"registered (in (england|scotland|ireland)|office)|(company|vat|registration) (no|number|reg)|"
	"\\b(krs|nip|regon|инн|огрн)\\b\\W*\\d|kapitał zakładowy|sąd rejonowy|handelsregister|"
	"administratorem .{0,20}danych osobowych|(environment|środowisk\\w+) .{0,30}(print|druk)|"
	"(checked|scanned) for viruses|views .{0,60}do not necessarily|^\\W*to unsubscribe"};

/* It speaks of the mail that it is in, as only a firm would. */
static struct pattern firms_remark = {
	"^(?!.*\\b(i|my|я|мо[йяё]|mój|moja)\\b)"
	"(?=.*(this (e-?mail|message|communication)|(ta|tej|niniejsz\\w+) (wiadomoś|korespond|e-?mail)|"
	"(данн|настоящ|эт)\\w+ (\\w+ )?(письм|сообщени)))"
	".*(attachment|intended|liabil|monitor|originated|disclos|distribut|virus|opinions|legal|"
	"załącznik|kopiow|rozpowszechn|ofert|вложени|копирова|распростран|оферт)"};

static struct pattern legal_phrases[] = {
	{"in error|by mistake|irrtümlich|par erreur|por (error|engano)|per errore|omyłkowo|"
	 "przez pomyłkę|pomyłkowo|по ошибке|ошибочно"},
	{"privileged|prohibited|unauthori[sz]ed|nicht gestattet|interdit|prohibid|zabronion|not (allowed|permitted)|niedozwolon|не допускается|"
	 "запрещ"},
	{"notify (the sender|us)|delete (it|this|the (e-?mail|message))|liability|(powiadom|poinform)\\w+ .{0,12}nadawc|отправител|usunięcie|удалит[еь] (его|это|данное)|"
	 "^\\W*(disclaimer|confidentiality not(ic)?e)"},
};

/* A signature runs to the next quote, after which there may be more answers. */
static size_t section_end(const struct lines *lines, size_t index)
{
	while (index < lines->count && !lines->items[index].dropped)
		index++;
	return index;
}

static size_t count_matches(struct pattern *patterns, size_t count, const char *text)
{
	size_t matches = 0;

	for (size_t i = 0; i < count; i++)
		matches += pattern_in(&patterns[i], text);
	return matches;
}

static const char *notice_text(const struct lines *lines, size_t first, bool one_paragraph)
{
	struct buffer notice = {lines->arena};

	for (size_t i = first; i < MIN(lines->count, first + MAX_NOTICE_LINES); i++) {
		/* A line that goes on from a long one is a wrap, whatever word it starts with. */
		if (lines->items[i].dropped ||
		    (one_paragraph && lines_kind(lines, i) == LINE_BLANK) ||
		    (i > first && lines_is_order(lines, i) && strlen(lines->items[i].bare) < 50 &&
		     strlen(lines->items[i - 1].bare) < 50))
			break;
		buffer_format(&notice, "%s ", lines->items[i].bare);
	}
	return buffer_text(&notice);
}

/* Where a line stands among those before it. */
struct place {
	bool after_typed, under_quote;
};

/*
 * A player's "this message is confidential" has one typical phrase. A notice has two and a typical
 * opening, or stands where a server adds one, or has three.
 */
static bool starts_legal_notice(const struct lines *lines, size_t first, struct place place)
{
	bool opens_like_one = pattern_in(&notice_opening, lines->items[first].bare);

	if (!opens_like_one && (!place.after_typed || lines_is_order(lines, first) ||
				starts_postscript(lines->items[first].bare) ||
				(lines_kind(lines, first - 1) == LINE_TEXT && !place.under_quote)))
		return false;

	const char *notice = notice_text(lines, first, !opens_like_one);
	size_t terms = count_matches(legal_terms, COUNT_OF(legal_terms), notice);

	if (place.after_typed && place.under_quote &&
	    (pattern_in(&company_notice, notice) || pattern_in(&firms_remark, notice)))
		return true;
	return terms && terms + count_matches(legal_phrases, COUNT_OF(legal_phrases), notice) >=
				(opens_like_one || place.under_quote ? 2 : 3);
}

/* Ends early at an order that starts a paragraph, as no notice has one. */
static size_t notice_end(const struct lines *lines, size_t first)
{
	size_t end = section_end(lines, first);

	for (size_t i = first + 1; i < end; i++)
		if (lines_kind(lines, i - 1) == LINE_BLANK && lines_is_order(lines, i))
			return i;
	return end;
}

static bool is_tag_line(const char *line)
{
	return strlen(line) <= MAX_TAG_LINE_LENGTH && pattern_in(&tag_line, line) &&
	       !pattern_in(&says_more, line);
}

/* A client's delimiter ends in a space. Two bare dashes may only part one thought from the next. */
static void drop_delimited(struct lines *lines, size_t delimiter)
{
	static struct pattern prose = {
		"(?:(?:^| )(?-i:\\p{Ll})[\\pL'’]*,?(?=[ .!?]|$)){3}|\\pL[.!?]$"};
	size_t end = section_end(lines, delimiter), next = lines_skip_blank(lines, delimiter + 1);

	if (text_ends(lines->items[delimiter].text, "-") && next < end &&
	    !is_tag_line(lines->items[next].bare) &&
	    (pattern_in(&prose, lines->items[next].bare) ||
	     starts_like_game_order(lines->order_words, lines->items[next].bare)))
		lines_drop_in_doubt(lines, next, end);
	lines_drop(lines, delimiter, end);
}

/* People also type inside a client's box for the signature. */
static bool is_boxed_signature(const struct lines *lines, const struct line *line,
			       struct place place)
{
	return place.after_typed && strstr(line->text, SIGN_OF_SIGNATURE) &&
	       !starts_like_game_order(lines->order_words, line->bare);
}

/* A sign-off ends a run of typed lines, and is never all that was typed. */
static void drop_sign_offs(struct lines *lines)
{
	size_t first = 0;

	while (first < lines->count && (lines->items[first].dropped || !*lines->items[first].bare))
		first++;
	for (size_t end; ++first < lines->count; first = end) {
		end = section_end(lines, first);
		sign_off_drop(lines, first, end);
	}
}

void signatures_drop(struct lines *lines)
{
	struct place place = {0};
	bool in_box = false;

	for (size_t i = 0; i < lines->count; i++) {
		struct line *line = &lines->items[i];

		if (line->dropped || line->kind != LINE_TEXT) {
			place.under_quote |= line->dropped;
			line->dropped |= is_boxed_signature(lines, line, place);
			continue;
		}
		if (text_equal(line->bare, "--"))
			drop_delimited(lines, i);
		else if (starts_legal_notice(lines, i, place))
			lines_drop(lines, i, notice_end(lines, i));
		else
			line->dropped = is_tag_line(line->bare) ||
					(!in_box && is_boxed_signature(lines, line, place));
		if (!line->dropped) {
			/* If the first typed line is in the box, all of it was typed over. */
			in_box |= !place.after_typed && strstr(line->text, SIGN_OF_SIGNATURE);
			place.after_typed = true;
			place.under_quote &= pattern_in(&only_marks, line->bare);
		}
	}
	drop_sign_offs(lines);
}

static bool is_added(const struct line *line)
{
	return strstr(line->text, SIGN_OF_SIGNATURE) || is_tag_line(line->bare);
}

/* `first` is the first line that may go. */
static void drop_added_end(struct lines *lines, size_t first, size_t end)
{
	size_t cut = end;

	for (size_t i = end; i-- > first && end - i <= MAX_SIGNATURE_LINES;) {
		const struct line *line = &lines->items[i];
		bool reaches_cut = lines_skip_blank(lines, i + 1) >= cut;

		/* Only a client ends its two dashes with a space. */
		if (text_equal(line->bare, "--")
			    ? !text_ends(line->text, "-") || (reaches_cut && cut < end)
			    : reaches_cut && is_added(line))
			cut = i;
	}
	lines_drop(lines, cut, end);
}

void signatures_drop_added(struct lines *lines)
{
	bool after_typed = false, is_boxed = false;

	for (size_t first = 0, end; first < lines->count; first = end + 1) {
		end = section_end(lines, first);

		size_t start = lines_skip_blank(lines, first);

		if (start >= end)
			continue;
		if (after_typed && starts_legal_notice(lines, start, (struct place){true, true}))
			lines_drop(lines, start, end);
		/* If the first line is in the client's box for a signature, it was typed over. */
		is_boxed |= !after_typed && strstr(lines->items[start].text, SIGN_OF_SIGNATURE) &&
			    !is_tag_line(lines->items[start].bare);
		if (!is_boxed)
			drop_added_end(lines, start, end);
		after_typed |= !lines->items[start].dropped;
	}
}
