import type { RouteModule } from '@/lib/web/openapi';
import * as archiveUidContent from './archive/[uid]/content/route';
import * as archiveUidErase from './archive/[uid]/erase/route';
import * as archiveUidEvidence from './archive/[uid]/evidence/route';
import * as archiveUidPdf from './archive/[uid]/pdf/route';
import * as archiveUidProof from './archive/[uid]/proof/route';
import * as archiveUid from './archive/[uid]/route';
import * as archiveCheckpointFile from './archive/checkpoint/file/route';
import * as archiveCheckpoint from './archive/checkpoint/route';
import * as archiveConsistency from './archive/consistency/route';
import * as articlesIdErase from './articles/[id]/erase/route';
import * as articlesIdLinks from './articles/[id]/links/route';
import * as articlesId from './articles/[id]/route';
import * as articles from './articles/route';
import * as askIdTable from './ask/[id]/table/route';
import * as ask from './ask/route';
import * as auditExport from './audit/export/route';
import * as audit from './audit/route';
import * as briefing from './briefing/route';
import * as capabilitiesExport from './capabilities/export/route';
import * as capabilities from './capabilities/route';
import * as check from './check/route';
import * as denylist from './denylist/route';
import * as entitiesId from './entities/[id]/route';
import * as entities from './entities/route';
import * as headlines from './headlines/route';
import * as proposals from './proposals/route';
import * as revisionsIdEvidence from './revisions/[id]/evidence/route';
import * as search from './search/route';
import * as sourcesIdCrawl from './sources/[id]/crawl/route';
import * as sourcesIdErase from './sources/[id]/erase/route';
import * as sourcesId from './sources/[id]/route';
import * as sourcesExport from './sources/export/route';
import * as sourcesImport from './sources/import/route';
import * as sources from './sources/route';
import * as status from './status/route';
import * as storiesId from './stories/[id]/route';
import * as subscriptionsId from './subscriptions/[id]/route';
import * as subscriptionsIdSend from './subscriptions/[id]/send/route';
import * as subscriptions from './subscriptions/route';

/** Every route under /api/v1, for the API reference. A test fails if one is missing. */
export const ROUTES: Record<string, RouteModule> = {
  '/archive/{uid}/content': archiveUidContent,
  '/archive/{uid}/erase': archiveUidErase,
  '/archive/{uid}/pdf': archiveUidPdf,
  '/archive/{uid}/proof': archiveUidProof,
  '/archive/{uid}/evidence': archiveUidEvidence,
  '/archive/{uid}': archiveUid,
  '/archive/checkpoint': archiveCheckpoint,
  '/archive/checkpoint/file': archiveCheckpointFile,
  '/archive/consistency': archiveConsistency,
  '/revisions/{id}/evidence': revisionsIdEvidence,
  '/articles/{id}/erase': articlesIdErase,
  '/articles/{id}/links': articlesIdLinks,
  '/articles/{id}': articlesId,
  '/articles': articles,
  '/ask': ask,
  '/ask/{id}/table': askIdTable,
  '/audit/export': auditExport,
  '/audit': audit,
  '/capabilities/export': capabilitiesExport,
  '/capabilities': capabilities,
  '/check': check,
  '/denylist': denylist,
  '/headlines': headlines,
  '/proposals': proposals,
  '/search': search,
  '/sources/{id}/crawl': sourcesIdCrawl,
  '/sources/{id}/erase': sourcesIdErase,
  '/sources/{id}': sourcesId,
  '/sources/export': sourcesExport,
  '/sources/import': sourcesImport,
  '/sources': sources,
  '/entities': entities,
  '/entities/{id}': entitiesId,
  '/stories/[id]': storiesId,
  '/briefing': briefing,
  '/subscriptions': subscriptions,
  '/subscriptions/[id]': subscriptionsId,
  '/subscriptions/[id]/send': subscriptionsIdSend,
  '/status': status,
};
