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
    case_id text NOT NULL COLLATE pg_catalog."C",
    answer text NOT NULL COLLATE pg_catalog."C",
    times bigint NOT NULL,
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
CREATE TABLE public.ledger_proposal_rows (
    key text NOT NULL COLLATE pg_catalog."C",
    composer text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL COLLATE pg_catalog."C",
    category text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    proposed_at bigint NOT NULL,
    unmet text COLLATE pg_catalog."C",
    decided_at bigint,
    regressions text NOT NULL COLLATE pg_catalog."C",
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
CREATE TABLE public.ledger_wrong_rows (
    key bigint NOT NULL,
    composer text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    suite text NOT NULL COLLATE pg_catalog."C",
    run_id text COLLATE pg_catalog."C",
    case_id text NOT NULL COLLATE pg_catalog."C",
    generation bigint NOT NULL
);
INSERT INTO public.ledger_answer_rows VALUES ('1976b99ce515c22c1405', 'mine', '1', 'probe', 'probe', 'ac3ea84b68fd1cf91ce7', 'c0', '5', 1, 6);
INSERT INTO public.ledger_answer_rows VALUES ('fe34b945032fa028a659', 'mine', '1', 'probe', 'probe', 'f245f6ec51d9c37e5fa9', 't0', '5', 1, 6);
INSERT INTO public.ledger_answer_rows VALUES ('049d989d39c318332dff', 'mine', '1', 'probe', 'probe', '7edb39b26df227765fb2', 'c1', '5', 1, 6);
INSERT INTO public.ledger_answer_rows VALUES ('e6b84d8a3fb1410411a2', 'mine', '1', 'probe', 'probe', 'cade7df72dcdb51cfeec', 't1', '5', 1, 6);
INSERT INTO public.ledger_answer_rows VALUES ('f98a8b657b3223548193', 'mine', '1', 'probe', 'probe', '783a7f5d68b2f1898ec4', 'c2', '5', 1, 6);
INSERT INTO public.ledger_answer_rows VALUES ('5b7bdaef099adf237ed3', 'mine', '1', 'probe', 'probe', 'f1a6af031ab96d3358c8', 't2', '5', 1, 6);
INSERT INTO public.ledger_answer_rows VALUES ('2697df306cc984e3e727', 'mine', '1', 'probe', 'probe', '14e66243e724a1e46d25', 'c3', '5', 1, 6);
INSERT INTO public.ledger_answer_rows VALUES ('13fe57729a1c0c801c95', 'mine', '1', 'probe', 'probe', '0e3c9fff928bf16ac6f0', 't3', '5', 1, 6);
INSERT INTO public.ledger_answer_rows VALUES ('0d38818fdfd24b73e5ef', 'mine', '1', 'probe', 'probe', '147da9b9c9a2c9b1f081', 'c4', '5', 1, 6);
INSERT INTO public.ledger_answer_rows VALUES ('14ea5c6be7fa9d304a0e', 'mine', '1', 'probe', 'probe', '902d3e960fab064eece9', 't4', '5', 1, 6);
INSERT INTO public.ledger_answer_rows VALUES ('0b5174bdbc7e1aa09610', 'mine', '1', 'probe', 'probe', '16a70793ee1ee1ea018f', 'c5', '5', 1, 6);
INSERT INTO public.ledger_answer_rows VALUES ('5ab2ead815124da350b9', 'mine', '1', 'probe', 'probe', 'e1651243d1351dced3da', 't5', '5', 1, 6);
INSERT INTO public.ledger_answer_rows VALUES ('5953c6091d0de067ec42', 'mine', '1', 'probe', 'probe', 'f57a6145d044aa50cfb1', 'c6', '5', 1, 6);
INSERT INTO public.ledger_answer_rows VALUES ('5708b16e1036e5ce5ee3', 'mine', '1', 'probe', 'probe', 'cd954e571169338b3ca3', 't6', '5', 1, 6);
INSERT INTO public.ledger_answer_rows VALUES ('f4edf2064bf32cbc9d3e', 'mine', '1', 'probe', 'probe', '7be42fb4645db3b15ce4', 'c7', '5', 1, 6);
INSERT INTO public.ledger_answer_rows VALUES ('0087842ab42cd5bbac6d', 'mine', '1', 'probe', 'probe', 'a5e3a58572c49690c73b', 't7', '5', 1, 6);
INSERT INTO public.ledger_answer_rows VALUES ('f65748923959a29db6e2', 'mine', '1', 'heldout', 'held', '87dbec5106fd7f034e28', 'h0', '5', 1, 6);
INSERT INTO public.ledger_answer_rows VALUES ('bec826d023bf901bc786', 'mine', '1', 'heldout', 'held', 'ac0721ede5b00c8a87e8', 'h1', '5', 1, 6);
INSERT INTO public.ledger_answer_rows VALUES ('ec13959a9a56ba9f4e55', 'mine', '1', 'heldout', 'held', '3e586d5890b3ac18ab7a', 'h2', '5', 1, 6);
INSERT INTO public.ledger_events VALUES (1, 1798184792784675, 'run_started', 1, 'start/21e46031a2ee', NULL, '{"run_id":"21e46031a2ee","composer":"mine","version":"1","suite":"probe","role":"probe","package_version":"0.1.0"}', 'e31d10957dca8276c1f0584b9a374d1ed90982a7c23a5e56699821fdc9690343');
INSERT INTO public.ledger_events VALUES (2, 1798184792789313, 'case_recorded', 1, 'run/21e46031a2ee/122c597083bd438b7f6d', 'ac3ea84b68fd1cf91ce7', '{"composer":"mine","version":"1","case":{"id":"c0","question":"How many are there in story c0?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t0","template":"t-c0"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"21e46031a2ee"}', '51711663b9acec4cf8eefe9332d19ae0d541f17d445d74e6eb269409a1ee8506');
INSERT INTO public.ledger_events VALUES (3, 1798184792789313, 'case_recorded', 1, 'run/21e46031a2ee/512f26ada3c3d634ac3c', 'f245f6ec51d9c37e5fa9', '{"composer":"mine","version":"1","case":{"id":"t0","question":"How many are there in story t0?","gold":"5","expected":"solve","category":"polarity","pair_id":"c0","template":"t-t0"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"21e46031a2ee"}', '702e3ceb6d8f194014d7f087ca7760abae943c20ba77d498ba7560de34177278');
INSERT INTO public.ledger_events VALUES (4, 1798184792789313, 'case_recorded', 1, 'run/21e46031a2ee/d0f631ca1ddba8db3bcf', '7edb39b26df227765fb2', '{"composer":"mine","version":"1","case":{"id":"c1","question":"How many are there in story c1?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t1","template":"t-c1"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"21e46031a2ee"}', '035a020d317fe7fc3e8a1d293cab7b1ad4ae5c6525c9d4122a97c365a4c60da4');
INSERT INTO public.ledger_events VALUES (5, 1798184792789313, 'case_recorded', 1, 'run/21e46031a2ee/628b49d96dcde97a430d', 'cade7df72dcdb51cfeec', '{"composer":"mine","version":"1","case":{"id":"t1","question":"How many are there in story t1?","gold":"5","expected":"solve","category":"polarity","pair_id":"c1","template":"t-t1"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"21e46031a2ee"}', '0f2a7d28a6ac283aaac52874b9747918a1d6a9068a07c304cea6201cd4622214');
INSERT INTO public.ledger_events VALUES (6, 1798184792789313, 'case_recorded', 1, 'run/21e46031a2ee/9c0abe51c6e6655d81de', '783a7f5d68b2f1898ec4', '{"composer":"mine","version":"1","case":{"id":"c2","question":"How many are there in story c2?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t2","template":"t-c2"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"21e46031a2ee"}', '5cda82d2a0d05af57a592ae03342455dffab9728719cc9d1d0e267accdb1ca6f');
INSERT INTO public.ledger_events VALUES (7, 1798184792789313, 'case_recorded', 1, 'run/21e46031a2ee/c44474038d459e40e471', 'f1a6af031ab96d3358c8', '{"composer":"mine","version":"1","case":{"id":"t2","question":"How many are there in story t2?","gold":"5","expected":"solve","category":"polarity","pair_id":"c2","template":"t-t2"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"21e46031a2ee"}', '56d1a375a9958e1c6306b9347e9179e721aef56e6df6455507c8b43f1a83d800');
INSERT INTO public.ledger_events VALUES (8, 1798184792789313, 'case_recorded', 1, 'run/21e46031a2ee/7c1c97df17c066924822', '14e66243e724a1e46d25', '{"composer":"mine","version":"1","case":{"id":"c3","question":"How many are there in story c3?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t3","template":"t-c3"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"21e46031a2ee"}', 'e33c009040333448673a9f27e805c67b51fa1ede55bf630e2662184534d7adc9');
INSERT INTO public.ledger_events VALUES (9, 1798184792789313, 'case_recorded', 1, 'run/21e46031a2ee/cece8a9cecfb6c7e7ee4', '0e3c9fff928bf16ac6f0', '{"composer":"mine","version":"1","case":{"id":"t3","question":"How many are there in story t3?","gold":"5","expected":"solve","category":"polarity","pair_id":"c3","template":"t-t3"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"21e46031a2ee"}', '98d5e79ccd50a9f64d0ea37d47f7ed2310d2cc47f34d5ee90a7d2fd8cad2e59b');
INSERT INTO public.ledger_events VALUES (10, 1798184792789313, 'case_recorded', 1, 'run/21e46031a2ee/0012a3fa000c5dc26ee6', '147da9b9c9a2c9b1f081', '{"composer":"mine","version":"1","case":{"id":"c4","question":"How many are there in story c4?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t4","template":"t-c4"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"21e46031a2ee"}', 'c031df93d1ce33950288769d21078ad870629e3d68253db9a8a78707c7d9a0c6');
INSERT INTO public.ledger_events VALUES (11, 1798184792789313, 'case_recorded', 1, 'run/21e46031a2ee/a2f1a68a3cf7bab14245', '902d3e960fab064eece9', '{"composer":"mine","version":"1","case":{"id":"t4","question":"How many are there in story t4?","gold":"5","expected":"solve","category":"polarity","pair_id":"c4","template":"t-t4"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"21e46031a2ee"}', '5b33d63d9faf4c238833e94eda0b3668f40e7e0bb4ac6d15990411e50dd7eabf');
INSERT INTO public.ledger_events VALUES (12, 1798184792789313, 'case_recorded', 1, 'run/21e46031a2ee/d0bf3e6ee1d668de18c9', '16a70793ee1ee1ea018f', '{"composer":"mine","version":"1","case":{"id":"c5","question":"How many are there in story c5?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t5","template":"t-c5"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"21e46031a2ee"}', '3432bc88401c02561439e7431505227574eac339646707cd464497444cce548d');
INSERT INTO public.ledger_events VALUES (13, 1798184792789313, 'case_recorded', 1, 'run/21e46031a2ee/f413e43d74f8178745c1', 'e1651243d1351dced3da', '{"composer":"mine","version":"1","case":{"id":"t5","question":"How many are there in story t5?","gold":"5","expected":"solve","category":"polarity","pair_id":"c5","template":"t-t5"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"21e46031a2ee"}', 'c9eb2ddb263c63d4c5c5b9b052dc807822fdcfcbf7f6e05a4b9d53e7327666a8');
INSERT INTO public.ledger_events VALUES (14, 1798184792789313, 'case_recorded', 1, 'run/21e46031a2ee/6db53c9d5a2ca72a85dd', 'f57a6145d044aa50cfb1', '{"composer":"mine","version":"1","case":{"id":"c6","question":"How many are there in story c6?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t6","template":"t-c6"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"21e46031a2ee"}', '0dba1b986dd2a3dc1c7cf30e51aaddbc3deae693040ec41bf19ecb26e71ee857');
INSERT INTO public.ledger_events VALUES (15, 1798184792789313, 'case_recorded', 1, 'run/21e46031a2ee/8a37b83c96f1aa17d63d', 'cd954e571169338b3ca3', '{"composer":"mine","version":"1","case":{"id":"t6","question":"How many are there in story t6?","gold":"5","expected":"solve","category":"polarity","pair_id":"c6","template":"t-t6"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"21e46031a2ee"}', '9b69ef595bc397125e95c43cb723bfd210e47f2423d71303c61dbea66e1c5d8b');
INSERT INTO public.ledger_events VALUES (16, 1798184792789313, 'case_recorded', 1, 'run/21e46031a2ee/f28d5b0d6f8be0da8446', '7be42fb4645db3b15ce4', '{"composer":"mine","version":"1","case":{"id":"c7","question":"How many are there in story c7?","gold":"5","expected":"refuse","category":"polarity","pair_id":"t7","template":"t-c7"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys-for","subtract","same_unit"]]}]},"run_id":"21e46031a2ee"}', 'b0a683ee1693835f95e754be4486fb7523a4c7c6ce98cf88ebdd2856ffdf7966');
INSERT INTO public.ledger_events VALUES (17, 1798184792789313, 'case_recorded', 1, 'run/21e46031a2ee/3e6558d0cb97f9bd3e8a', 'a5e3a58572c49690c73b', '{"composer":"mine","version":"1","case":{"id":"t7","question":"How many are there in story t7?","gold":"5","expected":"solve","category":"polarity","pair_id":"c7","template":"t-t7"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"21e46031a2ee"}', '7fa71bc2ec216a275d49bdbc16fd58a523ea047b7025ac2392e2ebc4e2781094');
INSERT INTO public.ledger_events VALUES (18, 1798184792796779, 'run_completed', 1, 'complete/21e46031a2ee', NULL, '{"run_id":"21e46031a2ee"}', '0f75a9ba8a4ca16a772f5ffad3bafeb10668e97ee7ff626f8d540ac9ed29024b');
INSERT INTO public.ledger_events VALUES (19, 1798184792800189, 'run_started', 1, 'start/18e708c6e62b', NULL, '{"run_id":"18e708c6e62b","composer":"mine","version":"1","suite":"held","role":"heldout","package_version":"0.1.0"}', '19767e55659a66acbebd395475c082b374e2b772d79b728123e38aa3e2bab6c5');
INSERT INTO public.ledger_events VALUES (20, 1798184792808761, 'case_recorded', 1, 'run/18e708c6e62b/db87cee52504ca5732ba', '87dbec5106fd7f034e28', '{"composer":"mine","version":"1","case":{"id":"h0","question":"How many are there in story h0?","gold":"5","category":"polarity","template":"t-h0"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"18e708c6e62b"}', 'fbbb1652cc77b7633f8b0d3249f4e3df48a672194952986621235dddecc1af75');
INSERT INTO public.ledger_events VALUES (21, 1798184792808761, 'case_recorded', 1, 'run/18e708c6e62b/33112ee14ee469c3eb52', 'ac0721ede5b00c8a87e8', '{"composer":"mine","version":"1","case":{"id":"h1","question":"How many are there in story h1?","gold":"5","category":"polarity","template":"t-h1"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"18e708c6e62b"}', 'dd8a32e7d9f0518ac59e0642c0a2f2ae1779fb6f1b083abca3fda1a334e7c471');
INSERT INTO public.ledger_events VALUES (22, 1798184792808761, 'case_recorded', 1, 'run/18e708c6e62b/f998fe06afa0cfbe73e0', '3e586d5890b3ac18ab7a', '{"composer":"mine","version":"1","case":{"id":"h2","question":"How many are there in story h2?","gold":"5","category":"polarity","template":"t-h2"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]]}]},"run_id":"18e708c6e62b"}', 'fb723a5fd31dadd1308d47d19ff52e648db233c3209ada96ad075f3e6776dedb');
INSERT INTO public.ledger_events VALUES (23, 1798184792811567, 'run_completed', 1, 'complete/18e708c6e62b', NULL, '{"run_id":"18e708c6e62b"}', '9bcbf95c7d05e429c48a42687aaa66b1186046cf65bee4d82a74a39c2d7d39d4');
INSERT INTO public.ledger_events VALUES (24, 1798184792905857, 'proposal_decided', 1, 'decision/000000000000024', NULL, '{"proposal_id":"f90f7b0a7e79","composer":"mine","version":"1","category":"polarity","decision":"accepted","actor":"reviewer","reason":"all six hold"}', 'b4c929d5ce41ba7c9decbbb62842d1209f30842c8e91caedc45bfe6dd4433c3d');
INSERT INTO public.ledger_events VALUES (25, 1798184792929877, 'run_started', 1, 'start/ba81e1cf03ab', NULL, '{"run_id":"ba81e1cf03ab","composer":"mine","version":"1","suite":"practice","role":"practice","package_version":"0.1.0","graduated":["polarity"]}', '51a41b33bdde3fff40bc7ecc53077ef9f3a8bb3e05792d71e9ece520d6e6fad5');
INSERT INTO public.ledger_events VALUES (26, 1798184792938256, 'case_recorded', 1, 'run/ba81e1cf03ab/ca978112ca1bbdcafac2', 'fc8d953e366e8521d1f8', '{"composer":"mine","version":"1","case":{"id":"a","question":"How many are there in story a?","gold":"5","template":"t-a"},"attempt":{"answer":"5","readings":[{"value":"5","patterns":[["buys","add","same_unit"]],"context":"change"}]},"run_id":"ba81e1cf03ab"}', '7a93700c5f181355e61a4f907c2d46cabc8111efe4ce2fc199d75b8c63f827ba');
INSERT INTO public.ledger_events VALUES (27, 1798184792938256, 'case_recorded', 1, 'run/ba81e1cf03ab/3e23e8160039594a3389', '676e890263477b4be973', '{"composer":"mine","version":"1","case":{"id":"b","question":"How many are there in story b?","gold":"5","template":"t-b"},"attempt":{"answer":"6","readings":[{"value":"6","patterns":[["buys","add","same_unit"]]}]},"run_id":"ba81e1cf03ab"}', '54209b5a3e8dab4662902206fb533ee23856c6fbd17ede10f7ae92a13c561f77');
INSERT INTO public.ledger_events VALUES (28, 1798184792938256, 'case_recorded', 1, 'run/ba81e1cf03ab/2e7d2c03a9507ae265ec', 'adfb74b3ea5ae006bd2f', '{"composer":"mine","version":"1","case":{"id":"c","question":"How many are there in story c?","gold":"5","template":"t-c"},"attempt":{"answer":"7","readings":[{"value":"7","patterns":[["buys","add","same_unit"]]}]},"run_id":"ba81e1cf03ab"}', 'd5b2d607585d5c98a9ecdc5d3af31b4b1c34c3bb1b72dad1b002e3141267630d');
INSERT INTO public.ledger_events VALUES (29, 1798184792944894, 'run_completed', 1, 'complete/ba81e1cf03ab', NULL, '{"run_id":"ba81e1cf03ab"}', 'f5c63af4a4bd3b920049ba5e148affd0b7ca236187f969bf0ef1c05bd6388451');
INSERT INTO public.ledger_events VALUES (30, 1798184792980422, 'baseline_pinned', 1, 'baseline/000000000000030', NULL, '{"run_id":"ba81e1cf03ab","actor":"reviewer"}', '398dabdc5dd867b7c8beba20af4dfc8a9773903b4a5df18346268b88ed3fa46d');
INSERT INTO public.ledger_events VALUES (31, 1798184793005399, 'question_corrected', 1, 'correction/000000000000031', NULL, '{"question":"How many are there in story b?","gold":"6","actor":"reviewer","reason":"the gold was wrong"}', '20421eb44fcf9306729d8773586724659f2ba4302c704ee44bc2ce3b74fc13e2');
INSERT INTO public.ledger_events VALUES (32, 1798184793042286, 'question_corrected', 1, 'correction/000000000000032', NULL, '{"question":"How many are there in story c?","gold":null,"actor":"reviewer","reason":"the question is broken"}', 'f76deb1781dacccc441b5444cce2d76734695db8c49c8f7f722dc57a8bd8dc02');
INSERT INTO public.ledger_events VALUES (33, 1798184793050477, 'run_started', 1, 'start/b00dea71b107', NULL, '{"run_id":"b00dea71b107","composer":"mine","version":"1","suite":"other","role":"practice","package_version":"0.1.0","graduated":["polarity"]}', '058545ddf4e452c9d2964d69ed20fa973614fa11cc54a855d97fe2676f44ea36');
INSERT INTO public.ledger_events VALUES (34, 1798184793052694, 'case_recorded', 1, 'run/b00dea71b107/18ac3e7343f016890c51', '90f8231986730b9bd733', '{"composer":"mine","version":"1","case":{"id":"d","question":"How many are there in story d?","gold":"5","template":"t-d"},"attempt":{"answer":"9","readings":[{"value":"9","patterns":[["buys","add","same_unit"]]}]},"run_id":"b00dea71b107"}', 'd13c9f9c096ffd76c5b35bbee70324997fbe91281de0b40a6456ef552fc1d73a');
INSERT INTO public.ledger_events VALUES (35, 1798184793061282, 'run_completed', 1, 'complete/b00dea71b107', NULL, '{"run_id":"b00dea71b107"}', 'f4590a418a05bba1cdcbcb4af66468d869abdfa629d912dfb5236ed4768fa577');
INSERT INTO public.ledger_events VALUES (36, 1798184793088790, 'run_retracted', 1, 'retract/b00dea71b107', NULL, '{"run_id":"b00dea71b107","actor":"reviewer","reason":"a slip"}', 'b4111a51ef4f5ab6398048464a7f214a83097d73ffed2e0ad7530160b1241369');
INSERT INTO public.ledger_events VALUES (37, 1798184793091444, 'run_started', 1, 'start/1c8cb71b66c0', NULL, '{"run_id":"1c8cb71b66c0","composer":"mine","version":"1","suite":"unfinished","role":"practice","package_version":"0.1.0","graduated":["polarity"]}', 'd9768cab1939834e9012caecf181d2cf92847511863e14e2a6ea9b8c9968cdd2');
INSERT INTO public.ledger_events VALUES (38, 1798184793101735, 'case_recorded', 1, 'run/1c8cb71b66c0/3f79bb7b435b05321651', 'aa921aa706c3844963b6', '{"composer":"mine","version":"1","case":{"id":"e","question":"How many are there in story e?","gold":"5","template":"t-e"},"attempt":{"answer":null},"run_id":"1c8cb71b66c0"}', '0bb68724eedb33c92dc26d22c482d52a251d5181e34ee471054d69ed01fbf833');
INSERT INTO public.ledger_events VALUES (39, 1798184793103330, 'policy_set', 1, 'policy/000000000000039', NULL, '{"policy":{"min_templates":8,"min_twins":8,"min_heldout":3,"z":2.576,"min_count":5,"probe_suites":[],"heldout_suites":[]},"actor":"reviewer"}', 'e18f7b97194589bf5fb4204fc8d7026b10adbd4bddb4958b21e1a0e31fc95666');
INSERT INTO public.ledger_events VALUES (40, 1798184793103997, 'case_recorded', 1, 'case/ceb1c2ede399bd05564f/bf21f8a13fe06ab7bc41', NULL, '{"composer":"mine","version":"1","case":{"id":"ceb1c2ede399bd05564f","question":"Wie viele \u00c4pfel?\t''\\","gold":"2/3","unit":"\u00c4pfel"},"attempt":{"answer":"2/3","output":"\u0000\ud800"}}', '5d5e44fd0e301cb2d9864e700cb32674eab110efe86e2816b5ba749168a5c50f');
INSERT INTO public.ledger_events VALUES (41, 1798184793104506, 'case_recorded', 1, 'case/d6dca5b5ffaf3f6c37e7/8806963c09e7fb02b857', NULL, '{"composer":"naive","version":"1","case":{"id":"f","question":"How many are there in story f?","gold":"5","expected":"refuse","template":"t-f"},"attempt":{"answer":"8","readings":[{"value":"8","patterns":[["buys","add","same_unit"]]}]}}', '7325ee3a59b51da6d8e184453065c172a4f15592c40ca2ee8aac28705841f5f0');
INSERT INTO public.ledger_format VALUES ('1');
INSERT INTO public.ledger_generations VALUES (5, 'cues', 1, 'live', 41, NULL, NULL);
INSERT INTO public.ledger_generations VALUES (6, 'graduation', 1, 'live', 41, NULL, NULL);
INSERT INTO public.ledger_generations VALUES (7, 'runs', 1, 'live', 41, NULL, NULL);
INSERT INTO public.ledger_generations VALUES (8, 'trails', 1, 'live', 41, NULL, NULL);
INSERT INTO public.ledger_outcome_rows VALUES (2, '21e46031a2ee', 'mine', '1', 'c0', 'ac3ea84b68fd1cf91ce7', 'polarity', 'refuse', 'correct', 'spurious', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (3, '21e46031a2ee', 'mine', '1', 't0', 'f245f6ec51d9c37e5fa9', 'polarity', 'solve', 'correct', 'solved', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (4, '21e46031a2ee', 'mine', '1', 'c1', '7edb39b26df227765fb2', 'polarity', 'refuse', 'correct', 'spurious', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (5, '21e46031a2ee', 'mine', '1', 't1', 'cade7df72dcdb51cfeec', 'polarity', 'solve', 'correct', 'solved', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (6, '21e46031a2ee', 'mine', '1', 'c2', '783a7f5d68b2f1898ec4', 'polarity', 'refuse', 'correct', 'spurious', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (7, '21e46031a2ee', 'mine', '1', 't2', 'f1a6af031ab96d3358c8', 'polarity', 'solve', 'correct', 'solved', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (8, '21e46031a2ee', 'mine', '1', 'c3', '14e66243e724a1e46d25', 'polarity', 'refuse', 'correct', 'spurious', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (9, '21e46031a2ee', 'mine', '1', 't3', '0e3c9fff928bf16ac6f0', 'polarity', 'solve', 'correct', 'solved', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (10, '21e46031a2ee', 'mine', '1', 'c4', '147da9b9c9a2c9b1f081', 'polarity', 'refuse', 'correct', 'spurious', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (11, '21e46031a2ee', 'mine', '1', 't4', '902d3e960fab064eece9', 'polarity', 'solve', 'correct', 'solved', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (12, '21e46031a2ee', 'mine', '1', 'c5', '16a70793ee1ee1ea018f', 'polarity', 'refuse', 'correct', 'spurious', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (13, '21e46031a2ee', 'mine', '1', 't5', 'e1651243d1351dced3da', 'polarity', 'solve', 'correct', 'solved', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (14, '21e46031a2ee', 'mine', '1', 'c6', 'f57a6145d044aa50cfb1', 'polarity', 'refuse', 'correct', 'spurious', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (15, '21e46031a2ee', 'mine', '1', 't6', 'cd954e571169338b3ca3', 'polarity', 'solve', 'correct', 'solved', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (16, '21e46031a2ee', 'mine', '1', 'c7', '7be42fb4645db3b15ce4', 'polarity', 'refuse', 'correct', 'spurious', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (17, '21e46031a2ee', 'mine', '1', 't7', 'a5e3a58572c49690c73b', 'polarity', 'solve', 'correct', 'solved', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (20, '18e708c6e62b', 'mine', '1', 'h0', '87dbec5106fd7f034e28', 'polarity', NULL, 'correct', 'solved', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (21, '18e708c6e62b', 'mine', '1', 'h1', 'ac0721ede5b00c8a87e8', 'polarity', NULL, 'correct', 'solved', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (22, '18e708c6e62b', 'mine', '1', 'h2', '3e586d5890b3ac18ab7a', 'polarity', NULL, 'correct', 'solved', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (26, 'ba81e1cf03ab', 'mine', '1', 'a', 'fc8d953e366e8521d1f8', 'uncategorised', NULL, 'correct', 'solved', '5', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (27, 'ba81e1cf03ab', 'mine', '1', 'b', '676e890263477b4be973', 'uncategorised', NULL, 'correct', 'solved', '6', '6', NULL, true, 7);
INSERT INTO public.ledger_outcome_rows VALUES (28, 'ba81e1cf03ab', 'mine', '1', 'c', 'adfb74b3ea5ae006bd2f', 'uncategorised', NULL, 'excluded', 'excluded', '7', '5', NULL, true, 7);
INSERT INTO public.ledger_outcome_rows VALUES (38, '1c8cb71b66c0', 'mine', '1', 'e', 'aa921aa706c3844963b6', 'uncategorised', NULL, 'refused', 'refused', NULL, '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (40, NULL, 'mine', '1', 'ceb1c2ede399bd05564f', 'ceb1c2ede399bd05564f', 'uncategorised', NULL, 'correct', 'solved', '2/3', '2/3', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (41, NULL, 'naive', '1', 'f', 'd6dca5b5ffaf3f6c37e7', 'uncategorised', 'refuse', 'wrong', 'wrong', '8', '5', NULL, false, 7);
INSERT INTO public.ledger_outcome_rows VALUES (34, 'b00dea71b107', 'mine', '1', 'd', '90f8231986730b9bd733', 'uncategorised', NULL, 'wrong', 'wrong', '9', '5', NULL, false, 7);
INSERT INTO public.ledger_proposal_rows VALUES ('f90f7b0a7e79', 'mine', '1', 'polarity', 'accepted', 23, NULL, 24, '{}', 6);
INSERT INTO public.ledger_rebuilds VALUES (1, 'requested', NULL, 1798184793105084, 1798184793463666, 'switched', 41, '[]');
INSERT INTO public.ledger_run_rows VALUES ('21e46031a2ee', 1, 1798184792784675, 'mine', '1', 'probe', 'probe', false, '{"run_id":"21e46031a2ee","composer":"mine","version":"1","suite":"probe","role":"probe","package_version":"0.1.0"}', 18, NULL, false, 8, 8, 0, 0, 0, 0, 0, 7);
INSERT INTO public.ledger_run_rows VALUES ('18e708c6e62b', 19, 1798184792800189, 'mine', '1', 'held', 'heldout', false, '{"run_id":"18e708c6e62b","composer":"mine","version":"1","suite":"held","role":"heldout","package_version":"0.1.0"}', 23, NULL, false, 3, 0, 0, 0, 0, 0, 0, 7);
INSERT INTO public.ledger_run_rows VALUES ('ba81e1cf03ab', 25, 1798184792929877, 'mine', '1', 'practice', 'practice', false, '{"run_id":"ba81e1cf03ab","composer":"mine","version":"1","suite":"practice","role":"practice","package_version":"0.1.0","graduated":["polarity"]}', 29, 30, false, 2, 0, 0, 0, 1, 0, 2, 7);
INSERT INTO public.ledger_run_rows VALUES ('b00dea71b107', 33, 1798184793050477, 'mine', '1', 'other', 'practice', false, '{"run_id":"b00dea71b107","composer":"mine","version":"1","suite":"other","role":"practice","package_version":"0.1.0","graduated":["polarity"]}', 35, NULL, true, 0, 0, 0, 1, 0, 0, 0, 7);
INSERT INTO public.ledger_run_rows VALUES ('1c8cb71b66c0', 37, 1798184793091444, 'mine', '1', 'unfinished', 'practice', false, '{"run_id":"1c8cb71b66c0","composer":"mine","version":"1","suite":"unfinished","role":"practice","package_version":"0.1.0","graduated":["polarity"]}', NULL, NULL, false, 0, 0, 1, 0, 0, 0, 0, 7);
INSERT INTO public.ledger_tally_rows VALUES ('1e32d2ce4a777ae4992c', 'mine', '1', 'cue', 'buys-for', 'subtract', 'same_unit', 8, 0, 0, 0.9, 0.546605797, 1, 5);
INSERT INTO public.ledger_tally_rows VALUES ('60ce2dc3f3c015335f32', 'naive', '1', 'cue', 'buys', 'add', 'same_unit', 0, 1, 1, 0.3333333333333333, 0, 0.869037541, 5);
INSERT INTO public.ledger_tally_rows VALUES ('87c048ec4bed9498aa39', 'mine', '1', 'context', 'change', 'add', 'same_unit', 1, 0, 0, 0.6666666666666666, 0, 1, 5);
INSERT INTO public.ledger_tally_rows VALUES ('8e406763c73429b8cb82', 'mine', '1', 'cue', 'buys', 'add', 'same_unit', 10, 0, 0, 0.9166666666666666, 0.601114129, 1, 5);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a99e9bba35c23742a4e80!', '{"1e32d2ce4a777ae4992c":[1,0,0]}', 5);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623aceb14376d0b385b0bf00', '{"8e406763c73429b8cb82":[1,0,0]}', 5);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a78a536b46b98dfae2516!', '{"1e32d2ce4a777ae4992c":[1,0,0]}', 5);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a0ec6f87e52f1fbf446e5', '{"8e406763c73429b8cb82":[1,0,0]}', 5);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623aaeca42d1854cf55168c5!', '{"1e32d2ce4a777ae4992c":[1,0,0]}', 5);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a1de1fa653b05db7de0d5', '{"8e406763c73429b8cb82":[1,0,0]}', 5);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a601edd377d6abcf2ed16!', '{"1e32d2ce4a777ae4992c":[1,0,0]}', 5);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a23e338c7e712faf411e4', '{"8e406763c73429b8cb82":[1,0,0]}', 5);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a5dd500e4b79ad24bdb70!', '{"1e32d2ce4a777ae4992c":[1,0,0]}', 5);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a0508425a1447031e376b', '{"8e406763c73429b8cb82":[1,0,0]}', 5);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a90c74103b046803da35e!', '{"1e32d2ce4a777ae4992c":[1,0,0]}', 5);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623aac9875e7b87869649593', '{"8e406763c73429b8cb82":[1,0,0]}', 5);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a31c0a9dc4afed4a8d2ea!', '{"1e32d2ce4a777ae4992c":[1,0,0]}', 5);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623abecbb6315b4876569452', '{"8e406763c73429b8cb82":[1,0,0]}', 5);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a6c1fe575154dd2db7d8c!', '{"1e32d2ce4a777ae4992c":[1,0,0]}', 5);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a6e030c2da4c76ebe9059', '{"8e406763c73429b8cb82":[1,0,0]}', 5);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623a85c5bc667c3c42b3386f', '{"87c048ec4bed9498aa39":[1,0,0],"8e406763c73429b8cb82":[1,0,0]}', 5);
INSERT INTO public.ledger_template_rows VALUES ('93ff132522fc38cf623ab4cf8b6bd6976b537fc3', '{"8e406763c73429b8cb82":[1,0,0]}', 5);
INSERT INTO public.ledger_template_rows VALUES ('15793d78fbdf348209b8cf5fabf86c448f96e537!', '{"60ce2dc3f3c015335f32":[0,1,1]}', 5);
INSERT INTO public.ledger_trail_rows VALUES ('1e32d2ce4a777ae4992c/000000000', '1e32d2ce4a777ae4992c', '[[2,"99e9bba35c23742a4e80!",1],[4,"78a536b46b98dfae2516!",1],[6,"aeca42d1854cf55168c5!",1],[8,"601edd377d6abcf2ed16!",1],[10,"5dd500e4b79ad24bdb70!",1],[12,"90c74103b046803da35e!",1],[14,"31c0a9dc4afed4a8d2ea!",1],[16,"6c1fe575154dd2db7d8c!",1]]', 8);
INSERT INTO public.ledger_trail_rows VALUES ('87c048ec4bed9498aa39/000000000', '87c048ec4bed9498aa39', '[[26,"85c5bc667c3c42b3386f",1]]', 8);
INSERT INTO public.ledger_trail_rows VALUES ('8e406763c73429b8cb82/000000000', '8e406763c73429b8cb82', '[[3,"ceb14376d0b385b0bf00",1],[5,"0ec6f87e52f1fbf446e5",1],[7,"1de1fa653b05db7de0d5",1],[9,"23e338c7e712faf411e4",1],[11,"0508425a1447031e376b",1],[13,"ac9875e7b87869649593",1],[15,"becbb6315b4876569452",1],[17,"6e030c2da4c76ebe9059",1],[26,"85c5bc667c3c42b3386f",1],[27,"b4cf8b6bd6976b537fc3",1]]', 8);
INSERT INTO public.ledger_trail_rows VALUES ('60ce2dc3f3c015335f32/000000000', '60ce2dc3f3c015335f32', '[[41,"cf5fabf86c448f96e537!",6]]', 8);
INSERT INTO public.ledger_trial_rows VALUES ('21e46031a2ee', 'mine', '1', 'probe', 'probe', 18, 0, 6);
INSERT INTO public.ledger_trial_rows VALUES ('18e708c6e62b', 'mine', '1', 'heldout', 'held', 23, 0, 6);
INSERT INTO public.ledger_trial_rows VALUES ('ba81e1cf03ab', 'mine', '1', 'practice', 'practice', 29, 30, 6);
INSERT INTO public.ledger_version_rows VALUES ('93ff132522fc38cf623a', 'mine', '1', 40, 19, 1, 0, 0, 5);
INSERT INTO public.ledger_version_rows VALUES ('15793d78fbdf348209b8', 'naive', '1', 41, 1, 0, 1, 0, 5);
INSERT INTO public.ledger_wrong_rows VALUES (41, 'naive', '1', 'loose', '', NULL, 'f', 6);
SELECT pg_catalog.setval('public.ledger_generations_id_seq', 8, true);
SELECT pg_catalog.setval('public.ledger_rebuilds_id_seq', 1, true);
ALTER TABLE ONLY public.ledger_answer_rows
    ADD CONSTRAINT ledger_answer_rows_pkey PRIMARY KEY (key, generation);
ALTER TABLE ONLY public.ledger_events
    ADD CONSTRAINT ledger_events_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.ledger_format
    ADD CONSTRAINT ledger_format_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.ledger_generations
    ADD CONSTRAINT ledger_generations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ledger_outcome_rows
    ADD CONSTRAINT ledger_outcome_rows_pkey PRIMARY KEY (key, generation);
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
ALTER TABLE ONLY public.ledger_wrong_rows
    ADD CONSTRAINT ledger_wrong_rows_pkey PRIMARY KEY (key, generation);
CREATE INDEX ledger_answer_rows_by_composer_version ON public.ledger_answer_rows USING btree (composer, version);
CREATE UNIQUE INDEX ledger_events_by_key ON public.ledger_events USING btree (key);
CREATE INDEX ledger_events_by_question ON public.ledger_events USING btree (question) WHERE (question IS NOT NULL);
CREATE UNIQUE INDEX ledger_generations_one_live ON public.ledger_generations USING btree (projector) WHERE (state = 'live'::text);
CREATE INDEX ledger_outcome_rows_by_case_id ON public.ledger_outcome_rows USING btree (case_id);
CREATE INDEX ledger_outcome_rows_by_question ON public.ledger_outcome_rows USING btree (question);
CREATE INDEX ledger_outcome_rows_by_run_id_key ON public.ledger_outcome_rows USING btree (run_id, key);
CREATE INDEX ledger_proposal_rows_by_composer_version ON public.ledger_proposal_rows USING btree (composer, version);
CREATE UNIQUE INDEX ledger_rebuilds_one_for_each_tick ON public.ledger_rebuilds USING btree (tick_us);
CREATE INDEX ledger_run_rows_by_composer_position ON public.ledger_run_rows USING btree (composer, "position");
CREATE INDEX ledger_run_rows_by_position ON public.ledger_run_rows USING btree ("position");
CREATE INDEX ledger_run_rows_by_suite_position ON public.ledger_run_rows USING btree (suite, "position");
CREATE INDEX ledger_tally_rows_by_composer_version ON public.ledger_tally_rows USING btree (composer, version);
CREATE INDEX ledger_trail_rows_by_tally ON public.ledger_trail_rows USING btree (tally);
CREATE INDEX ledger_trial_rows_by_composer_version ON public.ledger_trial_rows USING btree (composer, version);
CREATE INDEX ledger_version_rows_by_composer ON public.ledger_version_rows USING btree (composer);
CREATE INDEX ledger_wrong_rows_by_composer_version ON public.ledger_wrong_rows USING btree (composer, version, role, key);
CREATE TRIGGER ledger_events_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.ledger_events FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse_change();
ALTER TABLE public.ledger_events ENABLE ALWAYS TRIGGER ledger_events_append_only;
