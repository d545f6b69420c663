SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.ledger_append(now_us bigint, wait_ms integer, lines text) RETURNS bigint[]
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
    DECLARE
        last bigint; stamp bigint; previous text; link text; line text; field text[];
        batch text[]; links text[] := '{}'; known bigint; same boolean; positions bigint[] := '{}';
    BEGIN
        IF current_setting('transaction_isolation') <> 'read committed' THEN
            RAISE EXCEPTION 'appending needs READ COMMITTED' USING ERRCODE = 'CL412';
        END IF;
        IF current_setting('synchronous_commit') = 'off' THEN
            PERFORM set_config('synchronous_commit', 'on', true);
        END IF;
        IF wait_ms > 0 THEN
            PERFORM set_config('lock_timeout', wait_ms::text, true);
        END IF;
        PERFORM pg_advisory_xact_lock(109355863926116);
        SELECT e.position, e.recorded_us, e.hash INTO last, stamp, previous
        FROM ledger_events e ORDER BY e.position DESC LIMIT 1;
        last := coalesce(last, 0);
        stamp := greatest(stamp, now_us);
        previous := coalesce(previous, repeat('0', 64));
        batch := string_to_array(lines, E'\n');
        IF cardinality(batch) > 1 THEN
            link := previous;
            FOREACH line IN ARRAY batch LOOP
                link := encode(sha256(convert_to(concat_ws(
                    E'\t', link, last + cardinality(links) + 1, stamp, line), 'UTF8')), 'hex');
                links := array_append(links, link);
            END LOOP;
            BEGIN
                INSERT INTO ledger_events
                SELECT last + n, stamp, split_part(l, E'\t', 1), split_part(l, E'\t', 2)::bigint,
                    split_part(l, E'\t', 3), nullif(split_part(l, E'\t', 4), ''),
                    split_part(l, E'\t', 5), h
                FROM unnest(batch, links) WITH ORDINALITY AS each_one (l, h, n);
                RETURN ARRAY(SELECT generate_series(last + 1, last + cardinality(batch)));
            EXCEPTION WHEN unique_violation THEN
                NULL;  -- some are retries or conflicts, which the slower loop tells apart
            END;
        END IF;
        FOREACH line IN ARRAY batch LOOP
            field := string_to_array(line, E'\t');
            link := encode(sha256(convert_to(
                concat_ws(E'\t', previous, last + 1, stamp, line), 'UTF8')), 'hex');
            INSERT INTO ledger_events VALUES (
                last + 1, stamp, field[1], field[2]::bigint, field[3], nullif(field[4], ''),
                field[5], link
            ) ON CONFLICT (key) DO NOTHING;
            IF FOUND THEN
                last := last + 1;
                previous := link;
                known := last;
            ELSE
                SELECT e.position, e.data = field[5] INTO known, same
                FROM ledger_events e WHERE e.key = field[3];
                IF NOT same THEN
                    RAISE EXCEPTION 'the key is taken'
                    USING ERRCODE = 'CL409', DETAIL = cardinality(positions)::text;
                END IF;
            END IF;
            positions := array_append(positions, known);
        END LOOP;
        RETURN positions;
    END $$;
CREATE FUNCTION public.ledger_erase(replacements text) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    changed bigint;
BEGIN
    PERFORM pg_advisory_xact_lock(109355863926116);
    ALTER TABLE ledger_events DISABLE TRIGGER ledger_events_append_only;
    WITH erasure AS (
        SELECT type, data FROM ledger_events ORDER BY position DESC LIMIT 1
    ), claims AS (
        SELECT claim[1]::bigint AS position, claim[2] AS seal
        FROM erasure, regexp_matches(
            substring(data FROM '^\{"seals":[^}]*?\]\]'), '\[(\d+),"([0-9a-f]{64})"\]', 'g') claim
        WHERE type = 'text_erased'
    ), wanted AS (
        SELECT (r ->> 0)::bigint AS position, (r ->> 1)::bigint AS version, r ->> 2 AS data
        FROM jsonb_array_elements(replacements::jsonb) r
    )
    UPDATE ledger_events e SET schema_version = wanted.version, data = wanted.data
    FROM wanted JOIN claims USING (position)
    WHERE e.position = wanted.position AND claims.seal = encode(sha256(convert_to(concat_ws(E'\t',
        coalesce(
            (SELECT hash FROM ledger_events p WHERE p.position = e.position - 1), repeat('0', 64)),
        e.position, e.recorded_us, e.type, wanted.version, e.key, coalesce(e.question, ''),
        wanted.data, e.hash), 'UTF8')), 'hex');
    GET DIAGNOSTICS changed = ROW_COUNT;
    IF changed <> jsonb_array_length(replacements::jsonb) THEN
        RAISE EXCEPTION 'the event log is append-only, but for what an erasure names';
    END IF;
    ALTER TABLE ledger_events ENABLE ALWAYS TRIGGER ledger_events_append_only;
END $$;
CREATE FUNCTION public.ledger_refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN RAISE EXCEPTION 'the event log is append-only'; END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.ledger_answer_rows (
    key text NOT NULL COLLATE pg_catalog."C",
    composer text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    suite text NOT NULL COLLATE pg_catalog."C",
    question text NOT NULL COLLATE pg_catalog."C",
    exact text NOT NULL COLLATE pg_catalog."C",
    case_id text NOT NULL COLLATE pg_catalog."C",
    category text COLLATE pg_catalog."C",
    expected text COLLATE pg_catalog."C",
    pair_id text COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    gold text COLLATE pg_catalog."C",
    given text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL COLLATE pg_catalog."C",
    corrected boolean NOT NULL,
    served boolean NOT NULL,
    direct boolean NOT NULL,
    template text COLLATE pg_catalog."C",
    skeleton text NOT NULL COLLATE pg_catalog."C",
    numberless text NOT NULL COLLATE pg_catalog."C",
    attempts text NOT NULL COLLATE pg_catalog."C",
    generation bigint NOT NULL
);
CREATE TABLE public.ledger_events (
    "position" bigint NOT NULL,
    recorded_us bigint NOT NULL,
    type text NOT NULL COLLATE pg_catalog."C",
    schema_version bigint NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    question text COLLATE pg_catalog."C",
    data text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.ledger_first_answer_rows (
    key text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    generation bigint NOT NULL
);
CREATE TABLE public.ledger_format (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.ledger_generations (
    id bigint NOT NULL,
    projector text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    halted_at bigint,
    halted_because text COLLATE pg_catalog."C"
);
ALTER TABLE public.ledger_generations ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.ledger_generations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.ledger_labelled_rows (
    key bigint NOT NULL,
    composer text NOT NULL COLLATE pg_catalog."C",
    wrong boolean NOT NULL,
    watched boolean NOT NULL,
    slight bigint NOT NULL,
    clear bigint NOT NULL,
    collapse bigint NOT NULL,
    alarming boolean NOT NULL,
    generation bigint NOT NULL
);
CREATE TABLE public.ledger_outcome_rows (
    key bigint NOT NULL,
    run_id text COLLATE pg_catalog."C",
    composer text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL COLLATE pg_catalog."C",
    case_id text NOT NULL COLLATE pg_catalog."C",
    question text NOT NULL COLLATE pg_catalog."C",
    category text NOT NULL COLLATE pg_catalog."C",
    expected text COLLATE pg_catalog."C",
    outcome text NOT NULL COLLATE pg_catalog."C",
    verdict text NOT NULL COLLATE pg_catalog."C",
    answer text COLLATE pg_catalog."C",
    gold text COLLATE pg_catalog."C",
    stage text COLLATE pg_catalog."C",
    corrected boolean NOT NULL,
    generation bigint NOT NULL
);
CREATE TABLE public.ledger_run_rows (
    key text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    started_us bigint NOT NULL,
    composer text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL COLLATE pg_catalog."C",
    suite text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    gated boolean NOT NULL,
    start text NOT NULL COLLATE pg_catalog."C",
    completed bigint,
    pinned bigint,
    retracted boolean NOT NULL,
    solved bigint NOT NULL,
    spurious bigint NOT NULL,
    refused bigint NOT NULL,
    wrong bigint NOT NULL,
    excluded bigint NOT NULL,
    errors bigint NOT NULL,
    corrections bigint NOT NULL,
    generation bigint NOT NULL
);
CREATE VIEW public.ledger_outcomes AS
 SELECT o.key AS "position",
    o.run_id,
    r.suite,
    r.role,
    o.composer,
    o.version,
    o.case_id,
    o.question AS question_digest,
    o.category,
    o.expected,
    o.outcome,
    o.verdict,
    o.answer,
    o.gold,
    o.stage,
    o.corrected,
    COALESCE(r.gated, false) AS gated,
    COALESCE(r.retracted, false) AS retracted
   FROM ((public.ledger_outcome_rows o
     JOIN public.ledger_generations g ON (((g.id = o.generation) AND (g.state = 'live'::text) AND (g.halted_at IS NULL))))
     LEFT JOIN public.ledger_run_rows r ON (((r.key = o.run_id) AND (r.generation = o.generation))));
CREATE TABLE public.ledger_pending_rows (
    key text NOT NULL COLLATE pg_catalog."C",
    composer text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    question text NOT NULL COLLATE pg_catalog."C",
    generation bigint NOT NULL
);
CREATE TABLE public.ledger_proposal_rows (
    key text NOT NULL COLLATE pg_catalog."C",
    composer text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL COLLATE pg_catalog."C",
    category text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    proposed_at bigint NOT NULL,
    unmet text COLLATE pg_catalog."C",
    decided_at bigint,
    accepted_at bigint,
    generation bigint NOT NULL
);
CREATE TABLE public.ledger_rebuilds (
    id bigint NOT NULL,
    cause text NOT NULL COLLATE pg_catalog."C",
    tick_us bigint,
    started_us bigint NOT NULL,
    finished_us bigint,
    status text NOT NULL COLLATE pg_catalog."C",
    "position" bigint,
    notes text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE public.ledger_rebuilds ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.ledger_rebuilds_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.ledger_tally_rows (
    key text NOT NULL COLLATE pg_catalog."C",
    composer text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    cue text NOT NULL COLLATE pg_catalog."C",
    op text NOT NULL COLLATE pg_catalog."C",
    unit_shape text NOT NULL COLLATE pg_catalog."C",
    correct bigint NOT NULL,
    wrong bigint NOT NULL,
    vetoes bigint NOT NULL,
    estimate double precision NOT NULL,
    floor double precision NOT NULL,
    ceiling double precision NOT NULL,
    generation bigint NOT NULL
);
CREATE VIEW public.ledger_reliabilities AS
 SELECT t.composer,
    t.version,
    t.kind,
    t.cue,
    t.op,
    t.unit_shape,
    t.correct,
    t.wrong,
    t.estimate,
    t.floor,
    t.ceiling,
    (t.vetoes > 0) AS vetoed
   FROM (public.ledger_tally_rows t
     JOIN public.ledger_generations g ON (((g.id = t.generation) AND (g.state = 'live'::text) AND (g.halted_at IS NULL))));
CREATE TABLE public.ledger_template_rows (
    key text NOT NULL COLLATE pg_catalog."C",
    marks text NOT NULL COLLATE pg_catalog."C",
    generation bigint NOT NULL
);
CREATE TABLE public.ledger_trail_rows (
    key text NOT NULL COLLATE pg_catalog."C",
    tally text NOT NULL COLLATE pg_catalog."C",
    entries text NOT NULL COLLATE pg_catalog."C",
    generation bigint NOT NULL
);
CREATE TABLE public.ledger_trial_rows (
    key text NOT NULL COLLATE pg_catalog."C",
    composer text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    suite text NOT NULL COLLATE pg_catalog."C",
    completed bigint NOT NULL,
    pinned bigint NOT NULL,
    generation bigint NOT NULL
);
CREATE TABLE public.ledger_version_rows (
    key text NOT NULL COLLATE pg_catalog."C",
    composer text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    evidence bigint NOT NULL,
    correct bigint NOT NULL,
    wrong bigint NOT NULL,
    refused bigint NOT NULL,
    generation bigint NOT NULL
);
CREATE TABLE public.ledger_watch_rows (
    key text NOT NULL COLLATE pg_catalog."C",
    served bigint NOT NULL,
    correct bigint NOT NULL,
    wrong bigint NOT NULL,
    refused bigint NOT NULL,
    excluded bigint NOT NULL,
    risk double precision,
    acknowledged bigint NOT NULL,
    generation bigint NOT NULL
);
CREATE TABLE public.ledger_word_rows (
    key text NOT NULL COLLATE pg_catalog."C",
    "window" bigint NOT NULL,
    offsets text NOT NULL COLLATE pg_catalog."C",
    generation bigint NOT NULL
);
INSERT INTO public.ledger_answer_rows VALUES ('504d54f706d8e560e369', 'mine', '1', 'probe', 'probe', 'cf75355343eebf071823', 'ac3ea84b68fd1cf91ce7', 'c0', 'polarity', 'refuse', 't0', 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, '99e9bba35c23742a4e80', '93e83f2878a836cb9ce5', '8d096465366f25617539', '2:7f55654eb516 ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('9982ef0e22ca8f58fc9b', 'mine', '1', 'probe', 'probe', '6ee7a6875d57a51076bb', 'f245f6ec51d9c37e5fa9', 't0', 'polarity', 'solve', 'c0', 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, 'ceb14376d0b385b0bf00', '93e83f2878a836cb9ce5', 'c3395fa4dfcaed1b08ce', '3:7f55654eb516 ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('b0fbddd6f32f87a17568', 'mine', '1', 'probe', 'probe', 'f3515a3af7f116585a18', '7edb39b26df227765fb2', 'c1', 'polarity', 'refuse', 't1', 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, '78a536b46b98dfae2516', '93e83f2878a836cb9ce5', '8d096465366f25617539', '4:7f55654eb516 ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('c6057fe856e981cf3ffd', 'mine', '1', 'probe', 'probe', '2b4bfbfc2f6f3b3a3826', 'cade7df72dcdb51cfeec', 't1', 'polarity', 'solve', 'c1', 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, '0ec6f87e52f1fbf446e5', '93e83f2878a836cb9ce5', 'c3395fa4dfcaed1b08ce', '5:7f55654eb516 ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('4a748cc8e410304518ff', 'mine', '1', 'probe', 'probe', '625450bbedbab198a3c5', '783a7f5d68b2f1898ec4', 'c2', 'polarity', 'refuse', 't2', 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, 'aeca42d1854cf55168c5', '93e83f2878a836cb9ce5', '8d096465366f25617539', '6:7f55654eb516 ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('8fa0e12419164219ca7f', 'mine', '1', 'probe', 'probe', '514c042def39bfff72a5', 'f1a6af031ab96d3358c8', 't2', 'polarity', 'solve', 'c2', 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, '1de1fa653b05db7de0d5', '93e83f2878a836cb9ce5', 'c3395fa4dfcaed1b08ce', '7:7f55654eb516 ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('9dcb7ba0d78121a6d910', 'mine', '1', 'probe', 'probe', 'd259389dbb43d9fbf6f3', '14e66243e724a1e46d25', 'c3', 'polarity', 'refuse', 't3', 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, '601edd377d6abcf2ed16', '93e83f2878a836cb9ce5', '8d096465366f25617539', '8:7f55654eb516 ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('3f022cf035c006fe206b', 'mine', '1', 'probe', 'probe', '57291240f15ea14f9880', '0e3c9fff928bf16ac6f0', 't3', 'polarity', 'solve', 'c3', 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, '23e338c7e712faf411e4', '93e83f2878a836cb9ce5', 'c3395fa4dfcaed1b08ce', '9:7f55654eb516 ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('4c4cd8c90c896aadfbd2', 'mine', '1', 'probe', 'probe', 'a323e754e357ec05d709', '147da9b9c9a2c9b1f081', 'c4', 'polarity', 'refuse', 't4', 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, '5dd500e4b79ad24bdb70', '93e83f2878a836cb9ce5', '8d096465366f25617539', '10:7f55654eb516 ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('968feb2a902ec12e1fb4', 'mine', '1', 'probe', 'probe', '3c47db10f73943243506', '902d3e960fab064eece9', 't4', 'polarity', 'solve', 'c4', 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, '0508425a1447031e376b', '93e83f2878a836cb9ce5', 'c3395fa4dfcaed1b08ce', '11:7f55654eb516 ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('06af6d36ef8f3e02e2e8', 'mine', '1', 'probe', 'probe', '47ed9b5c592c72df97fb', '16a70793ee1ee1ea018f', 'c5', 'polarity', 'refuse', 't5', 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, '90c74103b046803da35e', '93e83f2878a836cb9ce5', '8d096465366f25617539', '12:7f55654eb516 ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('7bd236a96221df03d05a', 'mine', '1', 'probe', 'probe', '8ceb7fb803fa4115cdd2', 'e1651243d1351dced3da', 't5', 'polarity', 'solve', 'c5', 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, 'ac9875e7b87869649593', '93e83f2878a836cb9ce5', 'c3395fa4dfcaed1b08ce', '13:7f55654eb516 ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('23305dc1b3e03f94c06c', 'mine', '1', 'probe', 'probe', '25b3df7c3a95c52aaab3', 'f57a6145d044aa50cfb1', 'c6', 'polarity', 'refuse', 't6', 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, '31c0a9dc4afed4a8d2ea', '93e83f2878a836cb9ce5', '8d096465366f25617539', '14:7f55654eb516 ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('c78c5a9157baf27c133d', 'mine', '1', 'probe', 'probe', '0aa9c199f1032189b927', 'cd954e571169338b3ca3', 't6', 'polarity', 'solve', 'c6', 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, 'becbb6315b4876569452', '93e83f2878a836cb9ce5', 'c3395fa4dfcaed1b08ce', '15:7f55654eb516 ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('e7966b8110e4f493a568', 'mine', '1', 'probe', 'probe', 'b2acf71ddf50c22a8dfa', '7be42fb4645db3b15ce4', 'c7', 'polarity', 'refuse', 't7', 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, '6c1fe575154dd2db7d8c', '93e83f2878a836cb9ce5', '8d096465366f25617539', '16:7f55654eb516 ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('a4b4205ad1f7ae7c5604', 'mine', '1', 'probe', 'probe', '2bd1ee0308c4ee0c8aac', 'a5e3a58572c49690c73b', 't7', 'polarity', 'solve', 'c7', 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, '6e030c2da4c76ebe9059', '93e83f2878a836cb9ce5', 'c3395fa4dfcaed1b08ce', '17:7f55654eb516 ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('8c53898379845ed52a73', 'mine', '1', 'heldout', 'held', 'e6e20cb8d9efb3fc5f88', '87dbec5106fd7f034e28', 'h0', 'polarity', NULL, NULL, 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, '03cbddbfd4d633cd9b71', '93e83f2878a836cb9ce5', 'c2e7b099d73837df2a70', '20:b7e1859a2c2f ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('26b8386651deeb8fd225', 'mine', '1', 'heldout', 'held', '0ba09b8d50fdb7434d70', 'ac0721ede5b00c8a87e8', 'h1', 'polarity', NULL, NULL, 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, 'dfe76eaa27f6ac380a5d', '93e83f2878a836cb9ce5', 'c2e7b099d73837df2a70', '21:b7e1859a2c2f ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('5a901f49ec7e8a68fcfd', 'mine', '1', 'heldout', 'held', '3a9e07224bff63a3225f', '3e586d5890b3ac18ab7a', 'h2', 'polarity', NULL, NULL, 'number', '37276bfac048e334bcb1', '"5"', 'correct', false, false, true, 'ae628b0db8e043774f3f', '93e83f2878a836cb9ce5', 'c2e7b099d73837df2a70', '22:b7e1859a2c2f ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('a1d40720bf4874c77d5b', 'mine', '1', 'practice', 'practice', '4f8ab56178528319e432', 'adfb74b3ea5ae006bd2f', 'c', NULL, NULL, NULL, 'number', '37276bfac048e334bcb1', '"7"', 'excluded', true, false, false, '4a2849ac623b615f6a2f', '', '', '28:67e64b2c5ac9 ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('68aee4469df074ec9115', 'mine', '1', 'practice', 'unfinished', '650c95d6c00040b9249e', 'aa921aa706c3844963b6', 'e', NULL, NULL, NULL, 'number', '37276bfac048e334bcb1', 'null', 'refused', false, false, false, 'edf896acac6b2d56f455', '', '', '38:bf5c2873916a ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('00822217443aa272433d', 'naive', '1', 'loose', '', '0ace9988cc86ea10849f', 'd6dca5b5ffaf3f6c37e7', 'f', NULL, 'refuse', NULL, 'number', '37276bfac048e334bcb1', '"8"', 'wrong', false, false, true, 'cf5fabf86c448f96e537', '', '', '41: ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('a60814a2a9fac98422eb', 'router', '1', 'loose', '', '1a88e7a5a740a5303f3e', 'ad1b9de910513527b407', 'req-1', NULL, NULL, NULL, 'label', '5a69aa8226eaa4961d58', '"card"', 'wrong', false, true, false, NULL, '', '', '44: ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('66027b87e59759f67180', 'router', '1', 'loose', '', '40a3e225a2358dbeb542', 'ff14e14c208d41459055', 'req-2', NULL, NULL, NULL, 'label', '5a69aa8226eaa4961d58', '"card"', 'wrong', false, true, false, NULL, '', '', '45: ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('986660414ae185ecaa58', 'router', '1', 'loose', '', '3eca8173288ba389637a', '6602268483bd7c7f95dc', 'req-3', NULL, NULL, NULL, 'label', '5a69aa8226eaa4961d58', '"card"', 'wrong', false, true, false, NULL, '', '', '46: ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('359e89fe07a20793543b', 'router', '1', 'loose', '', '986f8c77706261722879', '6e9f43813f86baf1879f', 'req-4', NULL, NULL, NULL, 'label', '5a69aa8226eaa4961d58', '"card"', 'wrong', false, true, false, NULL, '', '', '47: ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('be133571dbd96e13e1a5', 'router', '1', 'loose', '', '873ca3525df2c9547be9', 'dd56ba6cbd56451c7a73', 'req-5', NULL, NULL, NULL, 'label', '5a69aa8226eaa4961d58', '"card"', 'wrong', false, true, false, NULL, '', '', '48: ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('5cf7dbc1acef9bbc24b7', 'router', '1', 'loose', '', 'e91262d8c0cb96358bda', '5b958a204ef3002c71e1', 'req-6', NULL, NULL, NULL, 'label', '5a69aa8226eaa4961d58', '"card"', 'wrong', false, true, false, NULL, '', '', '49: ', 8);
INSERT INTO public.ledger_answer_rows VALUES ('96ff4ab40c1526cb4fff', 'router', '1', 'loose', '', 'de1e2fe0387e3ba3fe25', 'e721e9f57f5a4857aa22', 'req-0', NULL, NULL, NULL, 'label', '5a69aa8226eaa4961d58', '"card"', 'wrong', false, true, false, NULL, '', '', '43: ', 8);
INSERT INTO public.ledger_events VALUES (1, 1798216157166048, 'run_started', 1, 'start/7f55654eb516', NULL, '{"run_id":"7f55654eb516","composer":"mine","version":"1","suite":"probe","role":"probe","package_version":"0.1.0"}', 'b8256d2368829249dec7d7ed467e5555e89ec9afe03320f7cf318ceb086d4ea1');
INSERT INTO public.ledger_events VALUES (2, 1798216157169898, 'case_recorded', 1, 'run/7f55654eb516/122c597083bd438b7f6d', 'ac3ea84b68fd1cf91ce7', '{"composer":"mine","version":"1","case":{"id":"c0","question":"How many are there in story c0?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t0","template":"t-c0"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"7f55654eb516"}', '8c62c5d910dcfbe9415d12ecef2f1e6239e320886b72eb646bca3c4c8a517cba');
INSERT INTO public.ledger_events VALUES (3, 1798216157169898, 'case_recorded', 1, 'run/7f55654eb516/512f26ada3c3d634ac3c', 'f245f6ec51d9c37e5fa9', '{"composer":"mine","version":"1","case":{"id":"t0","question":"How many are there in story t0?","gold":"5","expected":"solve","category":"polarity","pair_id":"c0","template":"t-t0"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"7f55654eb516"}', '4869e6d0317aa26c2fad4553f0413faf1b61186f82542eed42a56f03857a97e0');
INSERT INTO public.ledger_events VALUES (4, 1798216157169898, 'case_recorded', 1, 'run/7f55654eb516/d0f631ca1ddba8db3bcf', '7edb39b26df227765fb2', '{"composer":"mine","version":"1","case":{"id":"c1","question":"How many are there in story c1?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t1","template":"t-c1"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"7f55654eb516"}', 'a8bc311a7267582e2e96abc18782ce683730fbac94099efae174b35f7b3f076e');
INSERT INTO public.ledger_events VALUES (5, 1798216157169898, 'case_recorded', 1, 'run/7f55654eb516/628b49d96dcde97a430d', 'cade7df72dcdb51cfeec', '{"composer":"mine","version":"1","case":{"id":"t1","question":"How many are there in story t1?","gold":"5","expected":"solve","category":"polarity","pair_id":"c1","template":"t-t1"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"7f55654eb516"}', '11c42e6f18425d4bf4ed2ae18a6284fcb33b5eab754404afa06c2f741dba2976');
INSERT INTO public.ledger_events VALUES (6, 1798216157169898, 'case_recorded', 1, 'run/7f55654eb516/9c0abe51c6e6655d81de', '783a7f5d68b2f1898ec4', '{"composer":"mine","version":"1","case":{"id":"c2","question":"How many are there in story c2?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t2","template":"t-c2"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"7f55654eb516"}', '13ade1b9db62fd00d7ea7f31fd0ded1316d23fe6a51ef68130dc393ccc176b63');
INSERT INTO public.ledger_events VALUES (7, 1798216157169898, 'case_recorded', 1, 'run/7f55654eb516/c44474038d459e40e471', 'f1a6af031ab96d3358c8', '{"composer":"mine","version":"1","case":{"id":"t2","question":"How many are there in story t2?","gold":"5","expected":"solve","category":"polarity","pair_id":"c2","template":"t-t2"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"7f55654eb516"}', 'a7641fae9ffd844178e253e79f67c7e1d72b712c6a3444f6a1ba3e467e648e99');
INSERT INTO public.ledger_events VALUES (8, 1798216157169898, 'case_recorded', 1, 'run/7f55654eb516/7c1c97df17c066924822', '14e66243e724a1e46d25', '{"composer":"mine","version":"1","case":{"id":"c3","question":"How many are there in story c3?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t3","template":"t-c3"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"7f55654eb516"}', 'd36eacb41274d082214fb7998036e63d363bcc01a56ae91e12e2cc3685465e26');
INSERT INTO public.ledger_events VALUES (9, 1798216157169898, 'case_recorded', 1, 'run/7f55654eb516/cece8a9cecfb6c7e7ee4', '0e3c9fff928bf16ac6f0', '{"composer":"mine","version":"1","case":{"id":"t3","question":"How many are there in story t3?","gold":"5","expected":"solve","category":"polarity","pair_id":"c3","template":"t-t3"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"7f55654eb516"}', '5775ad2a7e8d7b7fcc1dab8d60898d08c2174cb3981adac6aa00d1b26cca9dd4');
INSERT INTO public.ledger_events VALUES (10, 1798216157169898, 'case_recorded', 1, 'run/7f55654eb516/0012a3fa000c5dc26ee6', '147da9b9c9a2c9b1f081', '{"composer":"mine","version":"1","case":{"id":"c4","question":"How many are there in story c4?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t4","template":"t-c4"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"7f55654eb516"}', '42aaac37971a62ccfac70e7cb151771ac218fe174f62c4c03b62943bed825e71');
INSERT INTO public.ledger_events VALUES (11, 1798216157169898, 'case_recorded', 1, 'run/7f55654eb516/a2f1a68a3cf7bab14245', '902d3e960fab064eece9', '{"composer":"mine","version":"1","case":{"id":"t4","question":"How many are there in story t4?","gold":"5","expected":"solve","category":"polarity","pair_id":"c4","template":"t-t4"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"7f55654eb516"}', 'fa5b1661f677991706027c26b3af74a6b3f3c9169a09c577ca0f05978907bbf2');
INSERT INTO public.ledger_events VALUES (12, 1798216157169898, 'case_recorded', 1, 'run/7f55654eb516/d0bf3e6ee1d668de18c9', '16a70793ee1ee1ea018f', '{"composer":"mine","version":"1","case":{"id":"c5","question":"How many are there in story c5?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t5","template":"t-c5"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"7f55654eb516"}', 'b8025d678dbf82299c4e7fbe5c17a3e6b370373c7f860c4dd69dc126f51a5800');
INSERT INTO public.ledger_events VALUES (13, 1798216157169898, 'case_recorded', 1, 'run/7f55654eb516/f413e43d74f8178745c1', 'e1651243d1351dced3da', '{"composer":"mine","version":"1","case":{"id":"t5","question":"How many are there in story t5?","gold":"5","expected":"solve","category":"polarity","pair_id":"c5","template":"t-t5"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"7f55654eb516"}', '3ba9b73ace76eac4348c7133ca6d85bb0cdf872582fc01e8d47c079852113c2f');
INSERT INTO public.ledger_events VALUES (14, 1798216157169898, 'case_recorded', 1, 'run/7f55654eb516/6db53c9d5a2ca72a85dd', 'f57a6145d044aa50cfb1', '{"composer":"mine","version":"1","case":{"id":"c6","question":"How many are there in story c6?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t6","template":"t-c6"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"7f55654eb516"}', 'ef072a3e7c1a5ebe5f3ed0de99fa34d9fa4543a52beaf0907255bba27f107a5c');
INSERT INTO public.ledger_events VALUES (15, 1798216157169898, 'case_recorded', 1, 'run/7f55654eb516/8a37b83c96f1aa17d63d', 'cd954e571169338b3ca3', '{"composer":"mine","version":"1","case":{"id":"t6","question":"How many are there in story t6?","gold":"5","expected":"solve","category":"polarity","pair_id":"c6","template":"t-t6"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"7f55654eb516"}', 'bb4f8f116fda3b826e782d4b3311c3b2826250905d26eaec15ee62123c423b6f');
INSERT INTO public.ledger_events VALUES (16, 1798216157169898, 'case_recorded', 1, 'run/7f55654eb516/f28d5b0d6f8be0da8446', '7be42fb4645db3b15ce4', '{"composer":"mine","version":"1","case":{"id":"c7","question":"How many are there in story c7?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t7","template":"t-c7"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"7f55654eb516"}', 'e262a311fe5673b50a86e111ef66d3719669db1312fe114aa7fc057dccc038c3');
INSERT INTO public.ledger_events VALUES (17, 1798216157169898, 'case_recorded', 1, 'run/7f55654eb516/3e6558d0cb97f9bd3e8a', 'a5e3a58572c49690c73b', '{"composer":"mine","version":"1","case":{"id":"t7","question":"How many are there in story t7?","gold":"5","expected":"solve","category":"polarity","pair_id":"c7","template":"t-t7"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"7f55654eb516"}', '60d6011239da3472c989b0d3f674374612f2e94cc094947a2fb56670a8d316b6');
INSERT INTO public.ledger_events VALUES (18, 1798216157172576, 'run_completed', 1, 'complete/7f55654eb516', NULL, '{"run_id":"7f55654eb516"}', '0960349e9055329794c182ac3abc07eca70e7193eeb296ffe96e449317bb5270');
INSERT INTO public.ledger_events VALUES (19, 1798216157173949, 'run_started', 1, 'start/b7e1859a2c2f', NULL, '{"run_id":"b7e1859a2c2f","composer":"mine","version":"1","suite":"held","role":"heldout","package_version":"0.1.0"}', 'ca8fe26f4e657091ec2abd362386025b8a0f2fb937b10e323603a2a34a9c2377');
INSERT INTO public.ledger_events VALUES (20, 1798216157175246, 'case_recorded', 1, 'run/b7e1859a2c2f/db87cee52504ca5732ba', '87dbec5106fd7f034e28', '{"composer":"mine","version":"1","case":{"id":"h0","question":"How many are there in story h0?","gold":"5","category":"polarity","template":"t-h0"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"b7e1859a2c2f"}', 'dc4485fa336dfdd3813e28d2b4ed7b5d7208ffa65e1bbf304a26a40aa0d368de');
INSERT INTO public.ledger_events VALUES (21, 1798216157175246, 'case_recorded', 1, 'run/b7e1859a2c2f/33112ee14ee469c3eb52', 'ac0721ede5b00c8a87e8', '{"composer":"mine","version":"1","case":{"id":"h1","question":"How many are there in story h1?","gold":"5","category":"polarity","template":"t-h1"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"b7e1859a2c2f"}', 'f2bb94e07cb9c5adcb41a1b85fa06333efa5f68b6b524d406442bdd95511656c');
INSERT INTO public.ledger_events VALUES (22, 1798216157175246, 'case_recorded', 1, 'run/b7e1859a2c2f/f998fe06afa0cfbe73e0', '3e586d5890b3ac18ab7a', '{"composer":"mine","version":"1","case":{"id":"h2","question":"How many are there in story h2?","gold":"5","category":"polarity","template":"t-h2"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"b7e1859a2c2f"}', '64d294b4083365383ae3cb59f47b0d3acb988ffe4de15f7cf7c3f81cadb29402');
INSERT INTO public.ledger_events VALUES (23, 1798216157176503, 'run_completed', 1, 'complete/b7e1859a2c2f', NULL, '{"run_id":"b7e1859a2c2f"}', '142e63f4687750f8c5053cd526ed0aabdc1fcb393e15d6da1fafc1e2ccc13a6a');
INSERT INTO public.ledger_events VALUES (24, 1798216157206719, 'proposal_decided', 1, 'decision/000000000000024', NULL, '{"proposal_id":"f90f7b0a7e79","composer":"mine","version":"1","category":"polarity","decision":"accepted","actor":"reviewer","reason":"all six hold"}', '5235bcd0d4478a60134b2aaf2471872d4c8b6f93d4f867a65520022ce292870c');
INSERT INTO public.ledger_events VALUES (25, 1798216157215763, 'run_started', 1, 'start/67e64b2c5ac9', NULL, '{"run_id":"67e64b2c5ac9","composer":"mine","version":"1","suite":"practice","role":"practice","package_version":"0.1.0","graduated":["polarity"]}', '7ed440c4b06a3070fb5fb44e2ba15a227570ebed0cd62e16d5d55bdf18bf5cfe');
INSERT INTO public.ledger_events VALUES (26, 1798216157217439, 'case_recorded', 1, 'run/67e64b2c5ac9/ca978112ca1bbdcafac2', 'fc8d953e366e8521d1f8', '{"composer":"mine","version":"1","case":{"id":"a","question":"How many are there in story a?","gold":"5","template":"t-a"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]],"context":"change"}]},"run_id":"67e64b2c5ac9"}', '05e8a76e8f4aa1b8f73ebd1d7d4a61a70febebb8d97ea1d176d68d4d9668b1d0');
INSERT INTO public.ledger_events VALUES (27, 1798216157217439, 'case_recorded', 1, 'run/67e64b2c5ac9/3e23e8160039594a3389', '676e890263477b4be973', '{"composer":"mine","version":"1","case":{"id":"b","question":"How many are there in story b?","gold":"5","template":"t-b"},"attempt":{"answer":"6","readings":[{"value":"6","patterns":[["buys","add","same_unit"]]}]},"run_id":"67e64b2c5ac9"}', '890b9f0555856d6156a758de14ad7da7571b4f1b3c62884859e474bac75a9e13');
INSERT INTO public.ledger_events VALUES (28, 1798216157217439, 'case_recorded', 1, 'run/67e64b2c5ac9/2e7d2c03a9507ae265ec', 'adfb74b3ea5ae006bd2f', '{"composer":"mine","version":"1","case":{"id":"c","question":"How many are there in story c?","gold":"5","template":"t-c"},"attempt":{"answer":"7","readings":[{"value":"7","patterns":[["buys","add","same_unit"]]}]},"run_id":"67e64b2c5ac9"}', '12a0230dd48ea263a810e22f4627a42c8be3f1927d151a3ad7602ed1efce5480');
INSERT INTO public.ledger_events VALUES (29, 1798216157218761, 'run_completed', 1, 'complete/67e64b2c5ac9', NULL, '{"run_id":"67e64b2c5ac9"}', '98bc7dfb2c6d0f5b2ff5890eb533aed683a1ba45524117d86402f2ded359ab0b');
INSERT INTO public.ledger_events VALUES (30, 1798216157221465, 'baseline_pinned', 1, 'baseline/000000000000030', NULL, '{"run_id":"67e64b2c5ac9","actor":"reviewer"}', '557e7bc71d00892bb87c51cf50cce07c8b0fda66f64bdac9a8375dd646e54d02');
INSERT INTO public.ledger_events VALUES (31, 1798216157227100, 'question_corrected', 1, 'correction/000000000000031', NULL, '{"question":"How many are there in story b?","gold":"6","actor":"reviewer","reason":"the gold was wrong"}', '241b2fe8a21753345f85bed4615971b8a23bdb6964cb87319718b8863fc32e30');
INSERT INTO public.ledger_events VALUES (32, 1798216157231280, 'question_corrected', 1, 'correction/000000000000032', NULL, '{"question":"How many are there in story c?","gold":null,"actor":"reviewer","reason":"the question is broken"}', 'c01b324cd0fdf9d60d7031ae4dbdb8c4540a0c73979dfee79687c0cc7326a3bc');
INSERT INTO public.ledger_events VALUES (33, 1798216157232808, 'run_started', 1, 'start/1c0a42cb1caf', NULL, '{"run_id":"1c0a42cb1caf","composer":"mine","version":"1","suite":"other","role":"practice","package_version":"0.1.0","graduated":["polarity"]}', 'c855d552fe531ee7c8d8ef569eeac8dc208e66f755a9823b499fd28091b8abdc');
INSERT INTO public.ledger_events VALUES (34, 1798216157233988, 'case_recorded', 1, 'run/1c0a42cb1caf/18ac3e7343f016890c51', '90f8231986730b9bd733', '{"composer":"mine","version":"1","case":{"id":"d","question":"How many are there in story d?","gold":"5","template":"t-d"},"attempt":{"answer":"9","readings":[{"value":"9","patterns":[["buys","add","same_unit"]]}]},"run_id":"1c0a42cb1caf"}', '3623d077cd4e033160b93ce52d7a42cfdee218565e7bef5c22430fe968e080a9');
INSERT INTO public.ledger_events VALUES (35, 1798216157235184, 'run_completed', 1, 'complete/1c0a42cb1caf', NULL, '{"run_id":"1c0a42cb1caf"}', '0c56d00dfe683aab95d8bffa1a6fe7fe59312baa529cb83d08b11e92522b774b');
INSERT INTO public.ledger_events VALUES (36, 1798216157238516, 'run_retracted', 1, 'retract/1c0a42cb1caf', NULL, '{"run_id":"1c0a42cb1caf","actor":"reviewer","reason":"a slip"}', '5f347b656739ddb1daba44e142c72eb7a731dc735286a25672ee59ea9ea6fcb5');
INSERT INTO public.ledger_events VALUES (37, 1798216157240041, 'run_started', 1, 'start/bf5c2873916a', NULL, '{"run_id":"bf5c2873916a","composer":"mine","version":"1","suite":"unfinished","role":"practice","package_version":"0.1.0","graduated":["polarity"]}', '06c7ccee197ba1337df19815ef268afeb72e87fd0e26f342587cc24c7868a020');
INSERT INTO public.ledger_events VALUES (38, 1798216157241455, 'case_recorded', 1, 'run/bf5c2873916a/3f79bb7b435b05321651', 'aa921aa706c3844963b6', '{"composer":"mine","version":"1","case":{"id":"e","question":"How many are there in story e?","gold":"5","template":"t-e"},"attempt":{"answer":null},"run_id":"bf5c2873916a"}', '9f52be5e4454d1111562aaebc7d24e6a654517f50167e10767089e61cbe8c83a');
INSERT INTO public.ledger_events VALUES (39, 1798216157242881, 'policy_set', 2, 'policy/000000000000039', NULL, '{"policy":{"min_templates":8,"min_twins":8,"min_heldout":3,"z":2.576,"min_count":5,"probe_suites":[],"heldout_suites":[],"min_heldout_share":0.5},"actor":"reviewer"}', 'd0e94e587659d097e27fb1e5842dcd79d82f05328de38bdde7e279cdd02102a8');
INSERT INTO public.ledger_events VALUES (40, 1798216157243400, 'case_recorded', 1, 'case/ceb1c2ede399bd05564f/bf21f8a13fe06ab7bc41', NULL, '{"composer":"mine","version":"1","case":{"id":"ceb1c2ede399bd05564f","question":"Wie viele \u00c4pfel?\t''\\","gold":"2/3","unit":"\u00c4pfel"},"attempt":{"answer":"2/3","output":"\u0000\ud800"}}', 'db9fdc82838666fe378ed6b7d71453a038bd62f4323ca9ec686330192bf5852b');
INSERT INTO public.ledger_events VALUES (41, 1798216157243705, 'case_recorded', 1, 'case/d6dca5b5ffaf3f6c37e7/8806963c09e7fb02b857', NULL, '{"composer":"naive","version":"1","case":{"id":"f","question":"How many are there in story f?","gold":"5","expected":"refuse","template":"t-f"},"attempt":{"answer":"8","readings":[{"value":"8","patterns":[["buys","add","same_unit"]]}]}}', 'b082c0581a5b2cc53e4ac13d630b91163dbbd0d6ee524c7841b1a1285dcda7e8');
INSERT INTO public.ledger_events VALUES (42, 1798216157258071, 'risk_watched', 1, 'watch/000000000000042', NULL, '{"composer":"router","risk":0.05,"actor":"reviewer"}', '6abeba79b14608e0c0f5d50b28071fc0e02d004bf0ef4de9860c14b9c13f9981');
INSERT INTO public.ledger_events VALUES (44, 1798216157265887, 'answer_served', 1, 'answer/9456bdfa12ea76959c94', 'answer/ad1b9de910513527b407', '{"composer":"router","version":"1","case":{"id":"req-1","question":"Request 1","gold":null,"kind":"label"},"attempt":{"answer":"card","confidence":0.9,"signals":{"topic":"cards"},"cost":{"tokens":3}}}', '43a3fb3f2941b92df1c19edb4f921ef45eb74193acbb075fa58e6ccf48ba04c5');
INSERT INTO public.ledger_events VALUES (45, 1798216157266145, 'answer_served', 1, 'answer/a697f8b99a46c8465b9a', 'answer/ff14e14c208d41459055', '{"composer":"router","version":"1","case":{"id":"req-2","question":"Request 2","gold":null,"kind":"label"},"attempt":{"answer":"card","confidence":0.9,"signals":{"topic":"cards"},"cost":{"tokens":3}}}', 'f1a52e4a861938e2240625c76c8b4a40e3db3970bf7f4fecd5aa7eea39db07d1');
INSERT INTO public.ledger_events VALUES (46, 1798216157266321, 'answer_served', 1, 'answer/bc0e142195cb27a6127a', 'answer/6602268483bd7c7f95dc', '{"composer":"router","version":"1","case":{"id":"req-3","question":"Request 3","gold":null,"kind":"label"},"attempt":{"answer":"card","confidence":0.9,"signals":{"topic":"cards"},"cost":{"tokens":3}}}', 'c9183019e939defe3263ab2457db282eb195655a36530d07f95f1b64d758fc8c');
INSERT INTO public.ledger_events VALUES (47, 1798216157266475, 'answer_served', 1, 'answer/d9c2b1bc8ab6d4617766', 'answer/6e9f43813f86baf1879f', '{"composer":"router","version":"1","case":{"id":"req-4","question":"Request 4","gold":null,"kind":"label"},"attempt":{"answer":"card","confidence":0.9,"signals":{"topic":"cards"},"cost":{"tokens":3}}}', '00e95f2b7b123198e1a585f12810a09c8243e72ae76ae6844c60dbeb1f238971');
INSERT INTO public.ledger_events VALUES (48, 1798216157266625, 'answer_served', 1, 'answer/749e7e1c63a152e701f9', 'answer/dd56ba6cbd56451c7a73', '{"composer":"router","version":"1","case":{"id":"req-5","question":"Request 5","gold":null,"kind":"label"},"attempt":{"answer":"card","confidence":0.9,"signals":{"topic":"cards"},"cost":{"tokens":3}}}', '2e5930b187cbcfc8a4ac3ad84ab5990a4b741b6bba77788d6ce5c602edb149bb');
INSERT INTO public.ledger_events VALUES (49, 1798216157266769, 'answer_served', 1, 'answer/eb1bae3d11ff7b713a6b', 'answer/5b958a204ef3002c71e1', '{"composer":"router","version":"1","case":{"id":"req-6","question":"Request 6","gold":null,"kind":"label"},"attempt":{"answer":"card","confidence":0.9,"signals":{"topic":"cards"},"cost":{"tokens":3}}}', '7f67bf73ea91427a7eb8f44be821ec87b577c0bf1b9a005aaa61619126e7225b');
INSERT INTO public.ledger_events VALUES (50, 1798216157266916, 'answer_served', 1, 'answer/07bafb3048040b42808e', 'answer/1b95ed56bb99a35252c7', '{"composer":"router","version":"1","case":{"id":"req-7","question":"Request 7","gold":null,"kind":"label"},"attempt":{"answer":"card","confidence":0.9,"signals":{"topic":"cards"},"cost":{"tokens":3}}}', '57265908a39337953a66caf3917f21b2d42dc4ac3f26985db2cbb8bf2fd20449');
INSERT INTO public.ledger_events VALUES (51, 1798216157268481, 'answer_labelled', 1, 'label/bfe74a1b98f3986ba1bd', 'e721e9f57f5a4857aa22', '{"answer_id":"req-0","question":"e721e9f57f5a4857aa22","kind":"label","gold":"refund","actor":"reviewer","other_golds":["return"]}', '2bfb37842edb144a33daa3c41c6004b6f7ddbe00e2b01d861fcc439fd65ba049');
INSERT INTO public.ledger_events VALUES (52, 1798216157268481, 'answer_labelled', 1, 'label/9456bdfa12ea76959c94', 'ad1b9de910513527b407', '{"answer_id":"req-1","question":"ad1b9de910513527b407","kind":"label","gold":"refund","actor":"reviewer","other_golds":["return"]}', '74a82f2b67866726903018017edb9869922615f179866d082bd873f265944186');
INSERT INTO public.ledger_events VALUES (53, 1798216157268481, 'answer_labelled', 1, 'label/a697f8b99a46c8465b9a', 'ff14e14c208d41459055', '{"answer_id":"req-2","question":"ff14e14c208d41459055","kind":"label","gold":"refund","actor":"reviewer","other_golds":["return"]}', '15fe413c5e9f95fd9a3edd01794908bc500199ca249a9c841a46b233b6a8f661');
INSERT INTO public.ledger_events VALUES (54, 1798216157268481, 'answer_labelled', 1, 'label/bc0e142195cb27a6127a', '6602268483bd7c7f95dc', '{"answer_id":"req-3","question":"6602268483bd7c7f95dc","kind":"label","gold":"refund","actor":"reviewer","other_golds":["return"]}', '55cb603813d9433282067367eae21114f639d294928591798a8868c60ab2390c');
INSERT INTO public.ledger_events VALUES (55, 1798216157268481, 'answer_labelled', 1, 'label/d9c2b1bc8ab6d4617766', '6e9f43813f86baf1879f', '{"answer_id":"req-4","question":"6e9f43813f86baf1879f","kind":"label","gold":"refund","actor":"reviewer","other_golds":["return"]}', '6a7b625e8ae3821f9e2e4e3f96a36cde733798ef934eb7be92dba74403519d75');
INSERT INTO public.ledger_events VALUES (56, 1798216157268481, 'answer_labelled', 1, 'label/749e7e1c63a152e701f9', 'dd56ba6cbd56451c7a73', '{"answer_id":"req-5","question":"dd56ba6cbd56451c7a73","kind":"label","gold":"refund","actor":"reviewer","other_golds":["return"]}', '777938f6192a0b5ebd9f2d98d52b42595dc91e5b4f8714da438e1886d6e3cf10');
INSERT INTO public.ledger_events VALUES (57, 1798216157268481, 'answer_labelled', 1, 'label/eb1bae3d11ff7b713a6b', '5b958a204ef3002c71e1', '{"answer_id":"req-6","question":"5b958a204ef3002c71e1","kind":"label","gold":"refund","actor":"reviewer","other_golds":["return"]}', '899a594291e48cc5d1e97d82dfd11e5c15c8e82f71f4b28aa866efa7160c7a9c');
INSERT INTO public.ledger_events VALUES (58, 1798216157292119, 'alarm_acknowledged', 1, 'acknowledge/000000000000058', NULL, '{"composer":"router","actor":"reviewer","reason":"seen"}', 'f50e7d5567d890813f05a7c429c7dd6a826190d221aa196a4fbb91d34a2b566d');
INSERT INTO public.ledger_events VALUES (59, 1798216157343484, 'text_erased', 1, 'erasure/000000000000059', NULL, '{"seals":[[43,"db02892f3d01ab008fef8725b16edda8f8ceda7103a5d6f6fa73bf00357e3c7a"]],"actor":"reviewer","reason":"asked to"}', 'cd25da1b7b80858d89ba0e289d36ebe09e2a25638b4196394c3c160184dbf9ec');
INSERT INTO public.ledger_events VALUES (43, 1798216157265307, 'answer_served', 1, 'answer/bfe74a1b98f3986ba1bd', 'answer/e721e9f57f5a4857aa22', '{"composer":"router","version":"1","case":{"id":"req-0","question":"[erased exact:e721e9f57f5a4857aa22 loose:de1e2fe0387e3ba3fe25 numberless:bdcf9fb3ef01209a09db whole:e721e9f57f5a4857aa22]","gold":null,"kind":"label"},"attempt":{"answer":"card","confidence":0.9,"cost":{"tokens":3}}}', '5cb5a34c8de299b7df958fdaab27aad3cc5c806c77904e34182a9c879d699e71');
INSERT INTO public.ledger_first_answer_rows VALUES ('19be41bd6c7f58131d2a', 43, 9);
INSERT INTO public.ledger_first_answer_rows VALUES ('2f55378dc116244439c6', 44, 9);
INSERT INTO public.ledger_first_answer_rows VALUES ('b7f7b151fab560d3e2fa', 45, 9);
INSERT INTO public.ledger_first_answer_rows VALUES ('3b555eb05dfb18b5c61c', 46, 9);
INSERT INTO public.ledger_first_answer_rows VALUES ('b01b55369f2250786854', 47, 9);
INSERT INTO public.ledger_first_answer_rows VALUES ('6f8e47b378fa8a99fe53', 48, 9);
INSERT INTO public.ledger_first_answer_rows VALUES ('2137e78ff92c8c2c2016', 49, 9);
INSERT INTO public.ledger_format VALUES ('2');
INSERT INTO public.ledger_generations VALUES (7, 'cues', 2, 'live', 59, NULL, NULL);
INSERT INTO public.ledger_generations VALUES (8, 'graduation', 3, 'live', 59, NULL, NULL);
INSERT INTO public.ledger_generations VALUES (9, 'live', 1, 'live', 59, NULL, NULL);
INSERT INTO public.ledger_generations VALUES (10, 'runs', 1, 'live', 59, NULL, NULL);
INSERT INTO public.ledger_generations VALUES (11, 'search', 1, 'live', 59, NULL, NULL);
INSERT INTO public.ledger_generations VALUES (12, 'trails', 2, 'live', 59, NULL, NULL);
INSERT INTO public.ledger_labelled_rows VALUES (43, 'router', true, true, 380, 1003, 1779, false, 9);
INSERT INTO public.ledger_labelled_rows VALUES (44, 'router', true, true, 760, 2006, 3558, false, 9);
INSERT INTO public.ledger_labelled_rows VALUES (45, 'router', true, true, 1140, 3009, 5337, false, 9);
INSERT INTO public.ledger_labelled_rows VALUES (46, 'router', true, true, 1520, 4012, 7116, false, 9);
INSERT INTO public.ledger_labelled_rows VALUES (47, 'router', true, true, 1900, 5015, 8895, false, 9);
INSERT INTO public.ledger_labelled_rows VALUES (48, 'router', true, true, 2280, 6018, 10674, true, 9);
INSERT INTO public.ledger_labelled_rows VALUES (49, 'router', true, true, 2660, 7021, 12453, true, 9);
INSERT INTO public.ledger_outcome_rows VALUES (2, '7f55654eb516', 'mine', '1', 'c0', 'ac3ea84b68fd1cf91ce7', 'polarity', 'refuse', 'correct', 'spurious', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (3, '7f55654eb516', 'mine', '1', 't0', 'f245f6ec51d9c37e5fa9', 'polarity', 'solve', 'correct', 'solved', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (4, '7f55654eb516', 'mine', '1', 'c1', '7edb39b26df227765fb2', 'polarity', 'refuse', 'correct', 'spurious', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (5, '7f55654eb516', 'mine', '1', 't1', 'cade7df72dcdb51cfeec', 'polarity', 'solve', 'correct', 'solved', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (6, '7f55654eb516', 'mine', '1', 'c2', '783a7f5d68b2f1898ec4', 'polarity', 'refuse', 'correct', 'spurious', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (7, '7f55654eb516', 'mine', '1', 't2', 'f1a6af031ab96d3358c8', 'polarity', 'solve', 'correct', 'solved', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (8, '7f55654eb516', 'mine', '1', 'c3', '14e66243e724a1e46d25', 'polarity', 'refuse', 'correct', 'spurious', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (9, '7f55654eb516', 'mine', '1', 't3', '0e3c9fff928bf16ac6f0', 'polarity', 'solve', 'correct', 'solved', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (10, '7f55654eb516', 'mine', '1', 'c4', '147da9b9c9a2c9b1f081', 'polarity', 'refuse', 'correct', 'spurious', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (11, '7f55654eb516', 'mine', '1', 't4', '902d3e960fab064eece9', 'polarity', 'solve', 'correct', 'solved', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (12, '7f55654eb516', 'mine', '1', 'c5', '16a70793ee1ee1ea018f', 'polarity', 'refuse', 'correct', 'spurious', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (13, '7f55654eb516', 'mine', '1', 't5', 'e1651243d1351dced3da', 'polarity', 'solve', 'correct', 'solved', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (14, '7f55654eb516', 'mine', '1', 'c6', 'f57a6145d044aa50cfb1', 'polarity', 'refuse', 'correct', 'spurious', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (15, '7f55654eb516', 'mine', '1', 't6', 'cd954e571169338b3ca3', 'polarity', 'solve', 'correct', 'solved', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (16, '7f55654eb516', 'mine', '1', 'c7', '7be42fb4645db3b15ce4', 'polarity', 'refuse', 'correct', 'spurious', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (17, '7f55654eb516', 'mine', '1', 't7', 'a5e3a58572c49690c73b', 'polarity', 'solve', 'correct', 'solved', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (20, 'b7e1859a2c2f', 'mine', '1', 'h0', '87dbec5106fd7f034e28', 'polarity', NULL, 'correct', 'solved', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (21, 'b7e1859a2c2f', 'mine', '1', 'h1', 'ac0721ede5b00c8a87e8', 'polarity', NULL, 'correct', 'solved', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (22, 'b7e1859a2c2f', 'mine', '1', 'h2', '3e586d5890b3ac18ab7a', 'polarity', NULL, 'correct', 'solved', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (26, '67e64b2c5ac9', 'mine', '1', 'a', 'fc8d953e366e8521d1f8', 'uncategorised', NULL, 'correct', 'solved', '5', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (27, '67e64b2c5ac9', 'mine', '1', 'b', '676e890263477b4be973', 'uncategorised', NULL, 'correct', 'solved', '6', '6', NULL, true, 10);
INSERT INTO public.ledger_outcome_rows VALUES (28, '67e64b2c5ac9', 'mine', '1', 'c', 'adfb74b3ea5ae006bd2f', 'uncategorised', NULL, 'excluded', 'excluded', '7', '5', NULL, true, 10);
INSERT INTO public.ledger_outcome_rows VALUES (34, '1c0a42cb1caf', 'mine', '1', 'd', '90f8231986730b9bd733', 'uncategorised', NULL, 'wrong', 'wrong', '9', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (38, 'bf5c2873916a', 'mine', '1', 'e', 'aa921aa706c3844963b6', 'uncategorised', NULL, 'refused', 'refused', NULL, '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (40, NULL, 'mine', '1', 'ceb1c2ede399bd05564f', 'ceb1c2ede399bd05564f', 'uncategorised', NULL, 'correct', 'solved', '2/3', '2/3', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (41, NULL, 'naive', '1', 'f', 'd6dca5b5ffaf3f6c37e7', 'uncategorised', 'refuse', 'wrong', 'wrong', '8', '5', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (43, NULL, 'router', '1', 'req-0', 'e721e9f57f5a4857aa22', 'uncategorised', NULL, 'wrong', 'wrong', 'card', 'refund', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (44, NULL, 'router', '1', 'req-1', 'ad1b9de910513527b407', 'uncategorised', NULL, 'wrong', 'wrong', 'card', 'refund', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (45, NULL, 'router', '1', 'req-2', 'ff14e14c208d41459055', 'uncategorised', NULL, 'wrong', 'wrong', 'card', 'refund', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (46, NULL, 'router', '1', 'req-3', '6602268483bd7c7f95dc', 'uncategorised', NULL, 'wrong', 'wrong', 'card', 'refund', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (47, NULL, 'router', '1', 'req-4', '6e9f43813f86baf1879f', 'uncategorised', NULL, 'wrong', 'wrong', 'card', 'refund', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (48, NULL, 'router', '1', 'req-5', 'dd56ba6cbd56451c7a73', 'uncategorised', NULL, 'wrong', 'wrong', 'card', 'refund', NULL, false, 10);
INSERT INTO public.ledger_outcome_rows VALUES (49, NULL, 'router', '1', 'req-6', '5b958a204ef3002c71e1', 'uncategorised', NULL, 'wrong', 'wrong', 'card', 'refund', NULL, false, 10);
INSERT INTO public.ledger_pending_rows VALUES ('07bafb3048040b42808e', 'router', 50, '1b95ed56bb99a35252c7', 9);
INSERT INTO public.ledger_proposal_rows VALUES ('f90f7b0a7e79', 'mine', '1', 'polarity', 'accepted', 23, NULL, 24, 24, 8);
INSERT INTO public.ledger_rebuilds VALUES (1, 'requested', NULL, 1798216157366997, 1798216157504273, 'switched', 59, '[]');
INSERT INTO public.ledger_run_rows VALUES ('7f55654eb516', 1, 1798216157166048, 'mine', '1', 'probe', 'probe', false, '{"run_id":"7f55654eb516","composer":"mine","version":"1","suite":"probe","role":"probe","package_version":"0.1.0"}', 18, NULL, false, 8, 8, 0, 0, 0, 0, 0, 10);
INSERT INTO public.ledger_run_rows VALUES ('b7e1859a2c2f', 19, 1798216157173949, 'mine', '1', 'held', 'heldout', false, '{"run_id":"b7e1859a2c2f","composer":"mine","version":"1","suite":"held","role":"heldout","package_version":"0.1.0"}', 23, NULL, false, 3, 0, 0, 0, 0, 0, 0, 10);
INSERT INTO public.ledger_run_rows VALUES ('67e64b2c5ac9', 25, 1798216157215763, 'mine', '1', 'practice', 'practice', false, '{"run_id":"67e64b2c5ac9","composer":"mine","version":"1","suite":"practice","role":"practice","package_version":"0.1.0","graduated":["polarity"]}', 29, 30, false, 2, 0, 0, 0, 1, 0, 2, 10);
INSERT INTO public.ledger_run_rows VALUES ('1c0a42cb1caf', 33, 1798216157232808, 'mine', '1', 'other', 'practice', false, '{"run_id":"1c0a42cb1caf","composer":"mine","version":"1","suite":"other","role":"practice","package_version":"0.1.0","graduated":["polarity"]}', 35, NULL, true, 0, 0, 0, 1, 0, 0, 0, 10);
INSERT INTO public.ledger_run_rows VALUES ('bf5c2873916a', 37, 1798216157240041, 'mine', '1', 'unfinished', 'practice', false, '{"run_id":"bf5c2873916a","composer":"mine","version":"1","suite":"unfinished","role":"practice","package_version":"0.1.0","graduated":["polarity"]}', NULL, NULL, false, 0, 0, 1, 0, 0, 0, 0, 10);
INSERT INTO public.ledger_tally_rows VALUES ('1e32d2ce4a777ae4992c', 'mine', '1', 'cue', 'buys-for', 'subtract', 'same_unit', 8, 0, 0, 0.9, 0.546605797, 1, 7);
INSERT INTO public.ledger_tally_rows VALUES ('8e406763c73429b8cb82', 'mine', '1', 'cue', 'buys', 'add', 'same_unit', 10, 0, 0, 0.9166666666666666, 0.601114129, 1, 7);
INSERT INTO public.ledger_tally_rows VALUES ('87c048ec4bed9498aa39', 'mine', '1', 'context', 'change', 'add', 'same_unit', 1, 0, 0, 0.6666666666666666, 0, 1, 7);
INSERT INTO public.ledger_tally_rows VALUES ('60ce2dc3f3c015335f32', 'naive', '1', 'cue', 'buys', 'add', 'same_unit', 0, 1, 1, 0.3333333333333333, 0, 0.869037541, 7);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a99e9bba35c23742a4e80!', '{"1e32d2ce4a777ae4992c":[1,0,0]}', 7);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623aceb14376d0b385b0bf00', '{"8e406763c73429b8cb82":[1,0,0]}', 7);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a78a536b46b98dfae2516!', '{"1e32d2ce4a777ae4992c":[1,0,0]}', 7);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a0ec6f87e52f1fbf446e5', '{"8e406763c73429b8cb82":[1,0,0]}', 7);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623aaeca42d1854cf55168c5!', '{"1e32d2ce4a777ae4992c":[1,0,0]}', 7);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a1de1fa653b05db7de0d5', '{"8e406763c73429b8cb82":[1,0,0]}', 7);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a601edd377d6abcf2ed16!', '{"1e32d2ce4a777ae4992c":[1,0,0]}', 7);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a23e338c7e712faf411e4', '{"8e406763c73429b8cb82":[1,0,0]}', 7);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a5dd500e4b79ad24bdb70!', '{"1e32d2ce4a777ae4992c":[1,0,0]}', 7);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a0508425a1447031e376b', '{"8e406763c73429b8cb82":[1,0,0]}', 7);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a90c74103b046803da35e!', '{"1e32d2ce4a777ae4992c":[1,0,0]}', 7);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623aac9875e7b87869649593', '{"8e406763c73429b8cb82":[1,0,0]}', 7);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a31c0a9dc4afed4a8d2ea!', '{"1e32d2ce4a777ae4992c":[1,0,0]}', 7);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623abecbb6315b4876569452', '{"8e406763c73429b8cb82":[1,0,0]}', 7);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a6c1fe575154dd2db7d8c!', '{"1e32d2ce4a777ae4992c":[1,0,0]}', 7);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a6e030c2da4c76ebe9059', '{"8e406763c73429b8cb82":[1,0,0]}', 7);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a85c5bc667c3c42b3386f', '{"87c048ec4bed9498aa39":[1,0,0],"8e406763c73429b8cb82":[1,0,0]}', 7);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623ab4cf8b6bd6976b537fc3', '{"8e406763c73429b8cb82":[1,0,0]}', 7);
INSERT INTO public.ledger_template_rows VALUES ('15793d78fbdf348209b8cf5fabf86c448f96e537!', '{"60ce2dc3f3c015335f32":[0,1,1]}', 7);
INSERT INTO public.ledger_trail_rows VALUES ('1e32d2ce4a777ae4992c/000000000', '1e32d2ce4a777ae4992c', '[[2,"99e9bba35c23742a4e80!",1],[4,"78a536b46b98dfae2516!",1],[6,"aeca42d1854cf55168c5!",1],[8,"601edd377d6abcf2ed16!",1],[10,"5dd500e4b79ad24bdb70!",1],[12,"90c74103b046803da35e!",1],[14,"31c0a9dc4afed4a8d2ea!",1],[16,"6c1fe575154dd2db7d8c!",1]]', 12);
INSERT INTO public.ledger_trail_rows VALUES ('8e406763c73429b8cb82/000000000', '8e406763c73429b8cb82', '[[3,"ceb14376d0b385b0bf00",1],[5,"0ec6f87e52f1fbf446e5",1],[7,"1de1fa653b05db7de0d5",1],[9,"23e338c7e712faf411e4",1],[11,"0508425a1447031e376b",1],[13,"ac9875e7b87869649593",1],[15,"becbb6315b4876569452",1],[17,"6e030c2da4c76ebe9059",1],[26,"85c5bc667c3c42b3386f",1],[27,"b4cf8b6bd6976b537fc3",1]]', 12);
INSERT INTO public.ledger_trail_rows VALUES ('87c048ec4bed9498aa39/000000000', '87c048ec4bed9498aa39', '[[26,"85c5bc667c3c42b3386f",1]]', 12);
INSERT INTO public.ledger_trail_rows VALUES ('60ce2dc3f3c015335f32/000000000', '60ce2dc3f3c015335f32', '[[41,"cf5fabf86c448f96e537!",6]]', 12);
INSERT INTO public.ledger_trial_rows VALUES ('7f55654eb516', 'mine', '1', 'probe', 'probe', 18, 0, 8);
INSERT INTO public.ledger_trial_rows VALUES ('b7e1859a2c2f', 'mine', '1', 'heldout', 'held', 23, 0, 8);
INSERT INTO public.ledger_version_rows VALUES ('93ff132522fc38cf623a', 'mine', '1', 40, 19, 1, 0, 0, 7);
INSERT INTO public.ledger_version_rows VALUES ('15793d78fbdf348209b8', 'naive', '1', 41, 1, 0, 1, 0, 7);
INSERT INTO public.ledger_version_rows VALUES ('bfbbb8073853de4aa975', 'router', '1', 49, 0, 0, 7, 0, 7);
INSERT INTO public.ledger_watch_rows VALUES ('router', 8, 0, 7, 0, 0, 0.05, 58, 9);
INSERT INTO public.ledger_word_rows VALUES ('many/0', 0, '2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 20 21 22 26 27 28 34 38 41 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('are/0', 0, '2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 20 21 22 26 27 28 34 38 41 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('in/0', 0, '2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 20 21 22 26 27 28 34 38 41 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('how/0', 0, '2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 20 21 22 26 27 28 34 38 41 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('c0/0', 0, '2 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('story/0', 0, '2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 20 21 22 26 27 28 34 38 41 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('there/0', 0, '2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 20 21 22 26 27 28 34 38 41 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('t0/0', 0, '3 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('c1/0', 0, '4 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('t1/0', 0, '5 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('c2/0', 0, '6 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('t2/0', 0, '7 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('c3/0', 0, '8 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('t3/0', 0, '9 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('c4/0', 0, '10 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('t4/0', 0, '11 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('c5/0', 0, '12 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('t5/0', 0, '13 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('c6/0', 0, '14 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('t6/0', 0, '15 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('c7/0', 0, '16 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('t7/0', 0, '17 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('h0/0', 0, '20 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('h1/0', 0, '21 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('h2/0', 0, '22 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('a/0', 0, '26 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('b/0', 0, '27 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('c/0', 0, '28 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('d/0', 0, '34 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('e/0', 0, '38 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('wie/0', 0, '40 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('%C3%A4pfel/0', 0, '40 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('viele/0', 0, '40 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('f/0', 0, '41 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('request/0', 0, '44 45 46 47 48 49 50 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('1/0', 0, '44 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('2/0', 0, '45 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('3/0', 0, '46 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('4/0', 0, '47 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('5/0', 0, '48 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('6/0', 0, '49 ', 11);
INSERT INTO public.ledger_word_rows VALUES ('7/0', 0, '50 ', 11);
SELECT pg_catalog.setval('public.ledger_generations_id_seq', 12, true);
SELECT pg_catalog.setval('public.ledger_rebuilds_id_seq', 1, true);
ALTER TABLE ONLY public.ledger_answer_rows
    ADD CONSTRAINT ledger_answer_rows_pkey PRIMARY KEY (key, generation);
ALTER TABLE ONLY public.ledger_events
    ADD CONSTRAINT ledger_events_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.ledger_first_answer_rows
    ADD CONSTRAINT ledger_first_answer_rows_pkey PRIMARY KEY (key, generation);
ALTER TABLE ONLY public.ledger_format
    ADD CONSTRAINT ledger_format_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.ledger_generations
    ADD CONSTRAINT ledger_generations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ledger_labelled_rows
    ADD CONSTRAINT ledger_labelled_rows_pkey PRIMARY KEY (key, generation);
ALTER TABLE ONLY public.ledger_outcome_rows
    ADD CONSTRAINT ledger_outcome_rows_pkey PRIMARY KEY (key, generation);
ALTER TABLE ONLY public.ledger_pending_rows
    ADD CONSTRAINT ledger_pending_rows_pkey PRIMARY KEY (key, generation);
ALTER TABLE ONLY public.ledger_proposal_rows
    ADD CONSTRAINT ledger_proposal_rows_pkey PRIMARY KEY (key, generation);
ALTER TABLE ONLY public.ledger_rebuilds
    ADD CONSTRAINT ledger_rebuilds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ledger_run_rows
    ADD CONSTRAINT ledger_run_rows_pkey PRIMARY KEY (key, generation);
ALTER TABLE ONLY public.ledger_tally_rows
    ADD CONSTRAINT ledger_tally_rows_pkey PRIMARY KEY (key, generation);
ALTER TABLE ONLY public.ledger_template_rows
    ADD CONSTRAINT ledger_template_rows_pkey PRIMARY KEY (key, generation);
ALTER TABLE ONLY public.ledger_trail_rows
    ADD CONSTRAINT ledger_trail_rows_pkey PRIMARY KEY (key, generation);
ALTER TABLE ONLY public.ledger_trial_rows
    ADD CONSTRAINT ledger_trial_rows_pkey PRIMARY KEY (key, generation);
ALTER TABLE ONLY public.ledger_version_rows
    ADD CONSTRAINT ledger_version_rows_pkey PRIMARY KEY (key, generation);
ALTER TABLE ONLY public.ledger_watch_rows
    ADD CONSTRAINT ledger_watch_rows_pkey PRIMARY KEY (key, generation);
ALTER TABLE ONLY public.ledger_word_rows
    ADD CONSTRAINT ledger_word_rows_pkey PRIMARY KEY (key, generation);
CREATE INDEX ledger_answer_rows_by_composer_direct ON public.ledger_answer_rows USING btree (composer, direct, version);
CREATE INDEX ledger_answer_rows_by_question_composer ON public.ledger_answer_rows USING btree (question, composer, version);
CREATE UNIQUE INDEX ledger_events_by_key ON public.ledger_events USING btree (key);
CREATE INDEX ledger_events_by_question ON public.ledger_events USING btree (question) WHERE (question IS NOT NULL);
CREATE UNIQUE INDEX ledger_generations_one_live ON public.ledger_generations USING btree (projector) WHERE (state = 'live'::text);
CREATE INDEX ledger_labelled_rows_by_composer_alarming ON public.ledger_labelled_rows USING btree (composer, alarming, key);
CREATE INDEX ledger_labelled_rows_by_composer_key ON public.ledger_labelled_rows USING btree (composer, key);
CREATE INDEX ledger_outcome_rows_by_case_id ON public.ledger_outcome_rows USING btree (case_id);
CREATE INDEX ledger_outcome_rows_by_question ON public.ledger_outcome_rows USING btree (question);
CREATE INDEX ledger_outcome_rows_by_run_id_key ON public.ledger_outcome_rows USING btree (run_id, key);
CREATE INDEX ledger_pending_rows_by_composer_key ON public.ledger_pending_rows USING btree (composer, key);
CREATE INDEX ledger_proposal_rows_by_composer_version ON public.ledger_proposal_rows USING btree (composer, version);
CREATE UNIQUE INDEX ledger_rebuilds_one_for_each_tick ON public.ledger_rebuilds USING btree (tick_us);
CREATE INDEX ledger_run_rows_by_composer_position ON public.ledger_run_rows USING btree (composer, "position");
CREATE INDEX ledger_run_rows_by_position ON public.ledger_run_rows USING btree ("position");
CREATE INDEX ledger_run_rows_by_suite_position ON public.ledger_run_rows USING btree (suite, "position");
CREATE INDEX ledger_tally_rows_by_composer_version ON public.ledger_tally_rows USING btree (composer, version);
CREATE INDEX ledger_trail_rows_by_tally ON public.ledger_trail_rows USING btree (tally);
CREATE INDEX ledger_trial_rows_by_composer_version ON public.ledger_trial_rows USING btree (composer, version);
CREATE INDEX ledger_version_rows_by_composer ON public.ledger_version_rows USING btree (composer);
CREATE INDEX ledger_word_rows_by_window ON public.ledger_word_rows USING btree ("window");
CREATE TRIGGER ledger_events_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.ledger_events FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse_change();
ALTER TABLE public.ledger_events ENABLE ALWAYS TRIGGER ledger_events_append_only;
