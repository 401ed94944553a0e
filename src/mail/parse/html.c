#include "mail/parse/html.h"

#include <gumbo.h>
#include <inttypes.h>
#include <string.h>

#include "mail/parse/pattern.h"
#include "mail/parse/reply/typed.h"
#include "model/mail_markers.h"

#define HTML_SPACE " \t\r\n\f"
#define NO_BREAK_SPACE "\u00a0"
/* In pixels. A picture no higher or wider than this is an icon or a logo. */
#define LARGEST_LOGO 120

/* What an element hands down to all that is in it. */
struct manner {
	bool quoted, preformatted, bold, in_signature;
	int list_depth;
};

struct writer {
	struct buffer text;
	struct manner manner;
	bool in_container; /* inside a client's box for the old message, and not yet past its end */
	bool line_started, has_sign, space_due, in_stars;
	struct strings struck_classes; /* by the mail's style sheet */
	struct strings pictures;
	const char *bullet_due;
	int64_t item_number; /* of the last item of the innermost list; -1 if it has no numbers */
};

static const GumboTag unseen_tags[] = {GUMBO_TAG_HEAD, GUMBO_TAG_SCRIPT, GUMBO_TAG_STYLE,
				       GUMBO_TAG_TITLE};

static const GumboTag block_tags[] = {
	GUMBO_TAG_ADDRESS, GUMBO_TAG_ARTICLE, GUMBO_TAG_ASIDE, GUMBO_TAG_BLOCKQUOTE,
	GUMBO_TAG_CAPTION, GUMBO_TAG_CENTER,  GUMBO_TAG_DD,    GUMBO_TAG_DETAILS,
	GUMBO_TAG_DIV,     GUMBO_TAG_DL,      GUMBO_TAG_DT,    GUMBO_TAG_FIELDSET,
	GUMBO_TAG_FIGURE,  GUMBO_TAG_FOOTER,  GUMBO_TAG_FORM,  GUMBO_TAG_H1,
	GUMBO_TAG_H2,      GUMBO_TAG_H3,      GUMBO_TAG_H4,    GUMBO_TAG_H5,
	GUMBO_TAG_H6,      GUMBO_TAG_HEADER,  GUMBO_TAG_HR,    GUMBO_TAG_LI,
	GUMBO_TAG_MAIN,    GUMBO_TAG_OL,      GUMBO_TAG_P,     GUMBO_TAG_PRE,
	GUMBO_TAG_SECTION, GUMBO_TAG_TABLE,   GUMBO_TAG_TR,    GUMBO_TAG_UL,
};

/*
 * Boxes that hold the old message with no blockquote. Gmail's, Proton's and Thunderbird's boxes
 * are left out: they hold a blockquote, and inline answers land beside it, inside the box.
 */
static struct pattern container = {"yahoo_quoted|OLK_SRC_BODY_SECTION|^quoted-content$|"
				   "mail-editor-reference-message-container|"
				   "moz-forward-container"};
/* Outlook's header block. The old message follows it with no box. */
static struct pattern outlook_header = {"divRplyFwdMsg$"};
static struct pattern keeps_lines = {"white-space\\s*:\\s*(pre|break-spaces)"};
/* The "indent" button of web mail makes such a blockquote. */
static struct pattern mere_indent = {"margin:\\s*0(px)? 0(px)? 0(px)? 40px;\\s*border:\\s*none"};
/* Apple's box is left out: it often holds all that was typed. */
static struct pattern signature_box = {
	"gmail_signature|^(x_)*signature$|ms-outlook-mobile-signature|composer_signature|"
	"ymail_android_signature|moz-signature|protonmail_signature_block|default-signature|"
	"_MailAutoSig"};
static struct pattern struck_style = {"text-decoration[^;]*line-through"};
static struct pattern struck_class = {"\\.([\\w-]+)\\s*\\{[^{}]*line-through"};
static struct pattern bold_style = {"(^|[;\\s])font-weight\\s*:\\s*(bold|[6-9]00)"};
static struct pattern light_style = {"(^|[;\\s])font-weight\\s*:\\s*(normal|[1-5]00)"};
/* Outlook and others make each line a paragraph, with no room round it. */
static struct pattern tight_paragraph = {"Mso|margin(-bottom)?\\s*:\\s*0"};

static const GumboTag struck_tags[] = {GUMBO_TAG_S, GUMBO_TAG_STRIKE, GUMBO_TAG_DEL};

static bool is_one_of(GumboTag tag, const GumboTag *tags, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (tags[i] == tag)
			return true;
	return false;
}

static const char *attribute(const GumboElement *element, const char *name)
{
	const GumboAttribute *found = gumbo_get_attribute(&element->attributes, name);

	return found && g_utf8_validate(found->value, -1, NULL) ? found->value : NULL;
}

static bool is_named(const GumboElement *element, struct pattern *name)
{
	return pattern_in(name, attribute(element, "class")) ||
	       pattern_in(name, attribute(element, "id")) ||
	       pattern_in(name, attribute(element, "name"));
}

static bool is_quoting(const struct writer *writer)
{
	return writer->manner.quoted || writer->in_container;
}

static void set_stars(struct writer *writer, bool in_stars)
{
	buffer_add(&writer->text, writer->in_stars != in_stars ? "*" : "");
	writer->in_stars = in_stars;
}

static void break_line(struct writer *writer)
{
	set_stars(writer, false);
	/* The space tells a signature's delimiter from two dashes. */
	buffer_add(&writer->text, writer->line_started && writer->space_due ? " \n" : "\n");
	writer->line_started = writer->has_sign = writer->space_due = false;
}

static void end_line(struct writer *writer)
{
	if (writer->line_started || writer->has_sign)
		break_line(writer);
}

static void write_sign(struct writer *writer, const char *sign)
{
	if (is_quoting(writer))
		return;
	buffer_add(&writer->text, writer->manner.in_signature ? SIGN_OF_SIGNATURE : "");
	buffer_add(&writer->text, sign);
	writer->has_sign = true;
}

static void write_word(struct writer *writer, const char *word, size_t length)
{
	bool bold = writer->manner.bold && !is_quoting(writer) && !g_ascii_isspace(*word);

	if (!bold)
		set_stars(writer, false);
	if (!writer->line_started) {
		buffer_add(&writer->text, is_quoting(writer)            ? "> "
					  : writer->manner.in_signature ? SIGN_OF_SIGNATURE
									: "");
		buffer_add(&writer->text, writer->bullet_due ? writer->bullet_due : "");
	} else if (writer->space_due) {
		buffer_add(&writer->text, " ");
	}
	set_stars(writer, bold);
	buffer_add_bytes(&writer->text, word, length);
	writer->line_started = true;
	writer->space_due = false;
	writer->bullet_due = NULL;
}

static size_t word_length(const char *text)
{
	size_t length = 0;

	while (text[length] && !strchr(HTML_SPACE, text[length]) &&
	       !text_starts(text + length, NO_BREAK_SPACE))
		length++;
	return length;
}

static void write_text(struct writer *writer, const char *text)
{
	for (const char *at = text; *at;) {
		size_t length = word_length(at);
		bool is_typed_space =
			!length && (writer->manner.preformatted || text_starts(at, NO_BREAK_SPACE));

		if (length)
			write_word(writer, at, length);
		else if (is_typed_space && *at == '\n')
			break_line(writer);
		else if (is_typed_space &&
			 (!writer->line_started || writer->space_due || !writer->in_stars))
			write_word(writer, *at == '\t' ? "\t" : " ", 1);
		else
			writer->space_due = true;
		at = length ? at + length : g_utf8_next_char(at);
	}
	/* An answer at the very bottom lands inside the box. */
	if (writer->in_container && !writer->manner.quoted && mark_find_closing(text)) {
		end_line(writer);
		writer->in_container = false;
	}
}

/* The lesser of the sizes that it states, or -1. */
static int64_t stated_size(const GumboElement *picture)
{
	const char *width = attribute(picture, "width"), *height = attribute(picture, "height");

	if (!width && !height)
		return -1;
	return MIN(width ? g_ascii_strtoll(width, NULL, 10) : INT64_MAX,
		   height ? g_ascii_strtoll(height, NULL, 10) : INT64_MAX);
}

static void write_picture(struct writer *writer, const GumboElement *picture)
{
	static struct pattern emoji = {"^(?=.*[^\\x00-\\x{2000}])[^\\pL\\s]{1,16}$"};
	static struct pattern logo = {"logo|логотип"};
	static struct pattern enclosed = {"^(cid|data):"};
	const char *alt = attribute(picture, "alt");
	int64_t size = stated_size(picture);
	const char *source = attribute(picture, "src");

	if (pattern_in(&emoji, alt)) {
		write_text(writer, alt);
	} else if (!is_quoting(writer) && !pattern_in(&logo, alt) &&
		   (size > LARGEST_LOGO || (size < 0 && pattern_in(&enclosed, source)))) {
		write_sign(writer, SIGN_OF_PICTURE);
		PUSH(writer->text.arena, writer->pictures,
		     text_copy(writer->text.arena, source ? source : ""));
	}
}

/* Adds a link's address, unless its words, which start at `start`, have just said it. */
static void write_address(struct writer *writer, const GumboElement *link, size_t start)
{
	static struct pattern site_and_path = {"^https?://(\\S+?)/?$"};
	struct arena *arena = writer->text.arena;
	/* Outlook sends a link through its own site, and keeps the true one here. */
	const char *original = attribute(link, "originalsrc");
	const char *address = original ? original : attribute(link, "href");
	const char *words = buffer_text(&writer->text) + start;
	const char *place =
		is_quoting(writer) ? NULL : pattern_group(arena, &site_and_path, address);

	if (!place || !writer->line_started || !*words || strcasestr(words, place) ||
	    text_ends(words, SIGN_OF_PICTURE))
		return;

	bool space_was_due = writer->space_due;

	write_text(writer, text_format(arena, " <%s>", address));
	writer->space_due = space_was_due;
}

static void start_item(struct writer *writer)
{
	struct arena *arena = writer->text.arena;

	writer->bullet_due =
		text_format(arena, "%*s%s ", 2 * CLAMP(writer->manner.list_depth - 1, 0, 8), "",
			    writer->item_number < 0
				    ? "-"
				    : text_format(arena, "%" PRId64 ".", ++writer->item_number));
}

static int64_t number_before_list(const GumboElement *list)
{
	const char *start = attribute(list, "start");
	int64_t number;

	if (list->tag != GUMBO_TAG_OL)
		return -1;
	return start && text_number(start, 1, INT32_MAX, &number) ? number - 1 : 0;
}

static struct manner manner_within(struct manner manner, const GumboElement *element,
				   const char *style)
{
	GumboTag tag = element->tag;

	manner.quoted |= tag == GUMBO_TAG_BLOCKQUOTE && !pattern_in(&mere_indent, style);
	manner.preformatted |= tag == GUMBO_TAG_PRE || pattern_in(&keeps_lines, style);
	if (manner.quoted)
		return manner;
	manner.bold |=
		tag == GUMBO_TAG_B || tag == GUMBO_TAG_STRONG || pattern_in(&bold_style, style);
	manner.bold &= !pattern_in(&light_style, style);
	manner.in_signature |=
		is_named(element, &signature_box) || attribute(element, "data-signature-widget");
	manner.list_depth += tag == GUMBO_TAG_UL || tag == GUMBO_TAG_OL;
	return manner;
}

static bool is_struck(const struct writer *writer, const GumboElement *element, const char *style)
{
	const char *classes = writer->struck_classes.count ? attribute(element, "class") : NULL;
	struct strings names =
		classes ? text_words(writer->text.arena, classes) : (struct strings){0};

	FOR_EACH (name, names)
		if (strings_contain(writer->struck_classes, *name))
			return true;
	return is_one_of(element->tag, struck_tags, COUNT_OF(struck_tags)) ||
	       pattern_in(&struck_style, style);
}

static void write_node(struct writer *writer, const GumboNode *node);

/* What an element says by itself, before its content. */
static void open_element(struct writer *writer, const GumboElement *element)
{
	if (element->tag == GUMBO_TAG_BR || element->tag == GUMBO_TAG_HR)
		break_line(writer);
	if (element->tag == GUMBO_TAG_IMG)
		write_picture(writer, element);
	if (element->tag == GUMBO_TAG_LI)
		start_item(writer);
	if (is_named(element, &outlook_header)) {
		write_text(writer, "-----Original Message-----");
		end_line(writer);
	}
	writer->space_due |= element->tag == GUMBO_TAG_TD || element->tag == GUMBO_TAG_TH;
}

static void write_element(struct writer *writer, const GumboElement *element)
{
	const char *style = attribute(element, "style");
	bool opens_container = !writer->in_container && is_named(element, &container);
	bool is_list = element->tag == GUMBO_TAG_UL || element->tag == GUMBO_TAG_OL;
	bool is_block =
		opens_container || is_one_of(element->tag, block_tags, COUNT_OF(block_tags));
	struct manner outer = writer->manner;
	int64_t outer_number = writer->item_number;

	if (is_block)
		end_line(writer);
	if (!is_quoting(writer) && is_struck(writer, element, style)) {
		write_sign(writer, SIGN_OF_STRUCK_TEXT);
		return;
	}
	open_element(writer, element);
	writer->in_container |= opens_container;
	writer->manner = manner_within(outer, element, style);
	if (is_list)
		writer->item_number = number_before_list(element);

	size_t start = writer->text.length;

	for (unsigned i = 0; i < element->children.length; i++)
		write_node(writer, element->children.data[i]);
	if (element->tag == GUMBO_TAG_A)
		write_address(writer, element, start);

	if (is_list)
		writer->item_number = outer_number;
	if (element->tag == GUMBO_TAG_LI)
		writer->bullet_due = NULL;
	writer->manner = outer;
	writer->in_container &= !opens_container;
	if (is_block)
		end_line(writer);
	if (element->tag == GUMBO_TAG_P && writer->text.length > start && !is_quoting(writer) &&
	    !outer.list_depth && !pattern_in(&tight_paragraph, style) &&
	    !is_named(element, &tight_paragraph))
		break_line(writer);
}

static void write_node(struct writer *writer, const GumboNode *node)
{
	if (node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE)
		write_text(writer, node->v.text.text);
	else if (node->type == GUMBO_NODE_ELEMENT &&
		 !is_one_of(node->v.element.tag, unseen_tags, COUNT_OF(unseen_tags)))
		write_element(writer, &node->v.element);
}

static void *allocate(void *arena, size_t size)
{
	return arena_alloc(arena, size);
}

static void leave_to_arena(void *arena, void *memory)
{
	(void)arena;
	(void)memory;
}

const char *html_to_text(struct arena *arena, const char *html, struct strings *pictures)
{
	struct arena *tree = arena_new();
	struct writer writer = {{arena}, .item_number = -1};
	GumboOptions options = kGumboDefaultOptions;

	writer.struck_classes = pattern_groups(arena, &struck_class, html);
	options.allocator = allocate;
	options.deallocator = leave_to_arena;
	options.userdata = tree;
	options.max_errors = 0;
	write_node(&writer, gumbo_parse_with_options(&options, html, strlen(html))->root);
	set_stars(&writer, false);
	arena_free(tree);
	if (pictures)
		FOR_EACH (source, writer.pictures)
			PUSH(arena, *pictures, *source);
	return text_clean(arena, writer.text.bytes, writer.text.length);
}
