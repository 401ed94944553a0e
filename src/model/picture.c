#include "model/picture.h"

#include <math.h>

struct picture *picture_new(struct arena *arena, const struct message *title, double width,
			    double height)
{
	struct picture *picture = NEW(arena, struct picture);

	*picture = (struct picture){arena, title, width, height};
	return picture;
}

struct points points_copy(struct arena *arena, const struct point *points, size_t count)
{
	struct points copy = {0};

	for (size_t i = 0; i < count; i++)
		PUSH(arena, copy, points[i]);
	return copy;
}

struct points points_round(struct arena *arena, struct point centre, double radius, int corners,
			   double degrees)
{
	struct points points = {0};

	for (int i = 0; i < corners; i++) {
		double angle = (degrees / 180 + 2.0 * i / corners) * M_PI;

		PUSH(arena, points,
		     (struct point){centre.x + radius * sin(angle),
				    centre.y - radius * cos(angle)});
	}
	return points;
}

static void add(struct picture *picture, struct shape shape)
{
	shape.points = points_copy(picture->arena, shape.points.items, shape.points.count);
	FOR_EACH (point, shape.points) {
		point->x += picture->origin.x;
		point->y += picture->origin.y;
	}
	shape.secrecy = picture->secrecy;
	PUSH(picture->arena, picture->shapes, shape);
}

void draw_polygon(struct picture *picture, struct points corners, struct paint paint)
{
	add(picture, (struct shape){SHAPE_POLYGON, corners, .paint = paint});
}

void draw_line(struct picture *picture, struct points path, struct paint paint)
{
	paint.fill = INK_NONE;
	add(picture, (struct shape){SHAPE_LINE, path, .paint = paint});
}

void draw_arrow(struct picture *picture, struct point from, struct point to, struct paint paint)
{
	double head = 6 + 2.5 * paint.width, angle = atan2(to.y - from.y, to.x - from.x);
	struct point neck = {to.x - head * cos(angle), to.y - head * sin(angle)};
	struct point wing = {head / 2 * sin(angle), -head / 2 * cos(angle)};

	draw_line(picture, POINTS(picture->arena, from, neck), paint);
	draw_polygon(picture,
		     POINTS(picture->arena, to, {neck.x + wing.x, neck.y + wing.y},
			    {neck.x - wing.x, neck.y - wing.y}),
		     (struct paint){paint.stroke});
}

void draw_circle(struct picture *picture, struct point centre, double radius, struct paint paint)
{
	add(picture, (struct shape){SHAPE_CIRCLE, {&centre, 1}, radius, paint});
}

void draw_box(struct picture *picture, struct point top_left, double width, double height,
	      double radius, struct paint paint)
{
	struct point corners[] = {top_left, {top_left.x + width, top_left.y + height}};

	add(picture, (struct shape){SHAPE_BOX, {corners, 2}, radius, paint});
}

void draw_words(struct picture *picture, struct point at, const struct message *words,
		struct lettering lettering)
{
	add(picture, (struct shape){SHAPE_TEXT, {&at, 1}, .lettering = lettering, .words = words});
}

void draw_text(struct picture *picture, struct point at, const char *text,
	       struct lettering lettering)
{
	add(picture, (struct shape){SHAPE_TEXT, {&at, 1}, .lettering = lettering, .name = text});
}

void draw_nick(struct picture *picture, struct point at, seat_t seat, struct lettering lettering)
{
	add(picture, (struct shape){SHAPE_TEXT, {&at, 1}, .lettering = lettering, .seat = seat});
}

void draw_spot(struct picture *picture, struct points corners, const char *name)
{
	add(picture, (struct shape){SHAPE_SPOT, corners, .name = name});
}
