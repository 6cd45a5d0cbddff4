CREATE TABLE "log_leaves" (
    "position" INTEGER NOT NULL,
    "sighting_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "leaf" TEXT NOT NULL,
    "hashes" BYTEA NOT NULL,

    CONSTRAINT "log_leaves_pkey" PRIMARY KEY ("position")
);
CREATE UNIQUE INDEX "log_leaves_sighting_id_kind_key" ON "log_leaves"("sighting_id", "kind");
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON log_leaves EXECUTE FUNCTION refuse_change();

CREATE TABLE "log_salts" (
    "sighting_id" TEXT NOT NULL,
    "salt" TEXT NOT NULL,
    "address" TEXT NOT NULL,

    CONSTRAINT "log_salts_pkey" PRIMARY KEY ("sighting_id")
);

CREATE TABLE "log_key" (
    "id" INTEGER NOT NULL,
    "private_key" TEXT NOT NULL,

    CONSTRAINT "log_key_pkey" PRIMARY KEY ("id")
);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON log_key EXECUTE FUNCTION refuse_change();

CREATE TABLE "log_backlog" (
    "sighting_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "address" TEXT,
    "is_late" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "log_backlog_pkey" PRIMARY KEY ("sighting_id", "kind")
);

INSERT INTO log_backlog (sighting_id, kind, at, is_late)
  SELECT id, 'sighting', seen_at, true FROM sightings
  UNION ALL SELECT id, 'erasure', greatest(seen_at, erased_at), true FROM sightings WHERE erased_at IS NOT NULL;
CREATE INDEX "log_backlog_at_idx" ON "log_backlog"("at");
