-- Least-privilege roles. Run it with psql as the tables' owner, who must be able to create roles,
-- after the ledger is first opened and again after each upgrade.
--
--   ledger_service  all that `serve` and `worker` do. It reaches the log only through
--                   ledger_append and ledger_erase, so it cannot remove or insert a row by itself,
--                   nor change one without logging an erasure.
--   ledger_reader   the two views, for SQL reports. Grant it to people's own roles.
--
-- SERVICE_PASSWORD in the environment, if set, becomes the service's password.
\set ON_ERROR_STOP on
\getenv password SERVICE_PASSWORD
BEGIN;

DO $$
DECLARE
    model text;
BEGIN
    IF to_regrole('ledger_service') IS NULL THEN
        CREATE ROLE ledger_service LOGIN;
    END IF;
    IF to_regrole('ledger_reader') IS NULL THEN
        CREATE ROLE ledger_reader;
    END IF;
    EXECUTE format('GRANT USAGE ON SCHEMA %I TO ledger_service, ledger_reader', current_schema);
    FOR model IN
        SELECT tablename FROM pg_tables
        WHERE schemaname = current_schema AND tablename LIKE 'ledger\_%\_rows'
    LOOP
        EXECUTE format('GRANT SELECT, INSERT, UPDATE, DELETE ON %I TO ledger_service', model);
    END LOOP;
    -- With pg_temp last, a caller's temporary table cannot stand in for the log.
    EXECUTE format(
        'ALTER FUNCTION ledger_append SECURITY DEFINER SET search_path = %I, pg_temp',
        current_schema
    );
    EXECUTE format(
        'ALTER FUNCTION ledger_erase SECURITY DEFINER SET search_path = %I, pg_temp',
        current_schema
    );
END $$;

REVOKE ALL ON FUNCTION ledger_append, ledger_erase FROM PUBLIC;
GRANT EXECUTE ON FUNCTION ledger_append, ledger_erase TO ledger_service;
GRANT SELECT ON ledger_events, ledger_format TO ledger_service;
GRANT SELECT, INSERT, UPDATE, DELETE ON ledger_generations TO ledger_service;
GRANT SELECT, INSERT, UPDATE ON ledger_rebuilds TO ledger_service;
GRANT SELECT ON ledger_outcomes, ledger_reliabilities TO ledger_service, ledger_reader;

\if :{?password}
    ALTER ROLE ledger_service PASSWORD :'password';
\endif
COMMIT;
