-- An audience is a string of bits: everyone, the game masters, and then each seat, to the last 1.
CREATE FUNCTION meets(one varbit, other varbit) RETURNS boolean LANGUAGE sql IMMUTABLE AS
$$ SELECT one::bit(1002) & other::bit(1002) <> B'0'::bit(1002) $$;

CREATE FUNCTION pg_temp.audience_of(mask bigint) RETURNS varbit LANGUAGE sql IMMUTABLE AS $$
	SELECT ((mask & 1)::text ||
		rtrim((mask >> 31 & 1)::text || reverse((mask >> 1)::bit(30)::text), '0'))::varbit
$$;
ALTER TABLE event ALTER audience TYPE varbit USING pg_temp.audience_of(audience);
ALTER TABLE conversation ALTER audience TYPE varbit USING pg_temp.audience_of(audience);
ALTER TABLE reply_route ALTER audience TYPE varbit USING pg_temp.audience_of(audience);
ALTER TABLE widening
	ALTER say TYPE varbit USING pg_temp.audience_of(say),
	ALTER team TYPE varbit USING pg_temp.audience_of(team),
	ALTER moved TYPE varbit USING pg_temp.audience_of(moved),
	ALTER holder TYPE varbit USING pg_temp.audience_of(holder),
	ALTER silenced TYPE varbit USING pg_temp.audience_of(silenced);
