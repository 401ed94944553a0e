#include "render/svg.h"

#include <glib.h>
#include <math.h>

#include "render/inks.h"
#include "render/label.h"

struct sheet {
	struct buffer out;
	const struct reader *reader;
	bool in_page;
};

static void add_escaped(struct buffer *out, const char *text)
{
	char *escaped = g_markup_escape_text(text, -1);

	buffer_add(out, escaped);
	g_free(escaped);
}

static void open_attribute(struct buffer *out, const char *name)
{
	buffer_add(out, " ");
	buffer_add(out, name);
	buffer_add(out, "=\"");
}

static void add_attribute(struct buffer *out, const char *name, const char *text)
{
	open_attribute(out, name);
	add_escaped(out, text);
	buffer_add(out, "\"");
}

/* To a tenth, and without printf, which would be most of a picture's cost. */
static void add_number(struct buffer *out, double number)
{
	/* The nudge keeps the last bit of a sine from deciding which way a tie goes. */
	long tenths = lround(number * 10 + 1e-4);
	unsigned long rest = labs(tenths);
	char digits[32], *end = digits + sizeof digits, *at = end;

	if (rest % 10) {
		*--at = (char)('0' + rest % 10);
		*--at = '.';
	}
	do {
		rest /= 10;
		*--at = (char)('0' + rest % 10);
	} while (rest >= 10);
	if (tenths < 0)
		*--at = '-';
	buffer_add_bytes(out, at, end - at);
}

static void add_pair(struct buffer *out, double one, double other)
{
	add_number(out, one);
	buffer_add(out, ",");
	add_number(out, other);
}

static void add_measure(struct buffer *out, const char *name, double number)
{
	open_attribute(out, name);
	add_number(out, number);
	buffer_add(out, "\"");
}

static void open_path(struct buffer *out, const char *element, struct points points)
{
	buffer_format(out, "<%s points=\"", element);
	FOR_EACH (point, points) {
		buffer_add(out, point == points.items ? "" : " ");
		add_pair(out, point->x, point->y);
	}
	buffer_add(out, "\"");
}

static void add_inks(struct sheet *sheet, enum ink fill, enum ink stroke)
{
	struct buffer *out = &sheet->out;

	if (!sheet->in_page) {
		if (fill)
			buffer_format(out, " fill=\"#%06x\"", ink_colours[fill].rgb);
		if (stroke)
			buffer_format(out, " stroke=\"#%06x\"", ink_colours[stroke].rgb);
	} else if (fill && stroke) {
		buffer_format(out, " class=\"fill-%s stroke-%s\"", ink_colours[fill].name,
			      ink_colours[stroke].name);
	} else if (fill || stroke) {
		buffer_format(out, " class=\"%s-%s\"", fill ? "fill" : "stroke",
			      ink_colours[fill ? fill : stroke].name);
	}
}

static void close_with_paint(struct sheet *sheet, struct paint paint)
{
	struct buffer *out = &sheet->out;

	add_inks(sheet, paint.fill, paint.stroke);
	if (paint.stroke)
		add_measure(out, "stroke-width", stroke_width(paint));
	if (paint.stroke && paint.dashed)
		add_measure(out, "stroke-dasharray", dash_length(paint));
	buffer_add(out, "/>\n");
}

static void open_box(struct buffer *out, struct point one, struct point other, double radius)
{
	buffer_add(out, "<rect");
	add_measure(out, "x", fmin(one.x, other.x));
	add_measure(out, "y", fmin(one.y, other.y));
	add_measure(out, "width", fabs(other.x - one.x));
	add_measure(out, "height", fabs(other.y - one.y));
	if (radius > 0)
		add_measure(out, "rx", corner_radius(one, other, radius));
}

static void add_text(struct sheet *sheet, const struct shape *shape)
{
	struct buffer *out = &sheet->out;
	const struct lettering *lettering = &shape->lettering;
	struct label label = label_of(out->arena, shape, sheet->reader);

	buffer_add(out, "<text");
	add_measure(out, "x", label.at.x);
	add_measure(out, "y", label.at.y);
	add_measure(out, "font-size", label.size);
	if (lettering->alignment != ALIGN_CENTRE)
		add_attribute(out, "text-anchor",
			      lettering->alignment == ALIGN_LEFT ? "start" : "end");
	if (lettering->bold)
		add_attribute(out, "font-weight", "bold");
	if (label.squeezed) {
		add_measure(out, "textLength", label.width);
		add_attribute(out, "lengthAdjust", "spacingAndGlyphs");
	}
	add_inks(sheet, lettering->ink, INK_NONE);
	buffer_add(out, ">");
	add_escaped(out, label.text);
	buffer_add(out, "</text>\n");
}

static void add_shape(struct sheet *sheet, const struct shape *shape)
{
	struct buffer *out = &sheet->out;
	const struct point *points = shape->points.items;

	switch (shape->kind) {
	case SHAPE_POLYGON:
	case SHAPE_LINE:
		open_path(out, shape->kind == SHAPE_LINE ? "polyline" : "polygon", shape->points);
		break;
	case SHAPE_CIRCLE:
		buffer_add(out, "<circle");
		add_measure(out, "cx", points->x);
		add_measure(out, "cy", points->y);
		add_measure(out, "r", shape->radius);
		break;
	case SHAPE_BOX:
		open_box(out, points[0], points[1], shape->radius);
		break;
	case SHAPE_TEXT:
		add_text(sheet, shape);
		return;
	case SHAPE_SPOT:
		return;
	}
	close_with_paint(sheet, shape->paint);
}

/* Goes on from within the opening tag. */
static void add_drawing(struct sheet *sheet, const struct picture *picture)
{
	struct buffer *out = &sheet->out;
	const char *title = message_words(out->arena, picture->title, sheet->reader);

	add_attribute(out, "aria-label", title);
	add_measure(out, "width", picture->width);
	add_measure(out, "height", picture->height);
	buffer_add(out, " viewBox=\"0,0,");
	add_pair(out, picture->width, picture->height);
	buffer_add(out, "\" fill=\"none\" stroke-linejoin=\"round\" stroke-linecap=\"round\""
			" text-anchor=\"middle\">\n<title>");
	add_escaped(out, title);
	buffer_add(out, "</title>\n<g aria-hidden=\"true\">\n");
	open_box(out, (struct point){0, 0}, (struct point){picture->width, picture->height}, 0);
	close_with_paint(sheet, (struct paint){INK_PAPER});
	FOR_EACH (shape, picture->shapes)
		add_shape(sheet, shape);
	buffer_add(out, "</g>\n");
}

static void add_spot(struct buffer *out, const struct shape *spot, struct offered_spots offered)
{
	const struct offered_spot *offer = NULL;

	FOR_EACH (each, offered)
		if (text_equal(each->name, spot->name))
			offer = each;

	bool is_link = offer && offer->href;

	if (is_link) {
		buffer_add(out, "<a");
		add_attribute(out, "href", offer->href);
		add_attribute(out, "aria-label", offer->label ? offer->label : offer->name);
		buffer_add(out, ">");
	}
	open_path(out, "polygon", spot->points);
	add_attribute(out, "class", offer ? "spot offered" : "spot");
	add_attribute(out, "data-spot", spot->name);
	buffer_add(out, is_link ? "/></a>\n" : "/>\n");
}

const char *svg_inline(struct arena *arena, const struct picture *picture,
		       const struct reader *reader, struct offered_spots offered)
{
	struct sheet sheet = {{arena}, reader, true};

	/* A screen reader would not look for links inside an image. */
	buffer_format(&sheet.out, "<svg class=\"picture\" role=\"%s\"",
		      offered.count ? "group" : "img");
	add_drawing(&sheet, picture);
	FOR_EACH (shape, picture->shapes)
		if (shape->kind == SHAPE_SPOT)
			add_spot(&sheet.out, shape, offered);
	buffer_add(&sheet.out, "</svg>\n");
	return buffer_text(&sheet.out);
}

const char *svg_document(struct arena *arena, const struct picture *picture,
			 const struct reader *reader)
{
	struct sheet sheet = {{arena}, reader};

	buffer_add(&sheet.out, "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\""
			       " font-family=\"DejaVu Sans, Verdana, sans-serif\"");
	add_drawing(&sheet, picture);
	buffer_add(&sheet.out, "</svg>\n");
	return buffer_text(&sheet.out);
}

bool picture_has_spot(const struct picture *picture, const char *name)
{
	FOR_EACH (shape, picture->shapes)
		if (shape->kind == SHAPE_SPOT && text_equal(shape->name, name))
			return true;
	return false;
}
