import { eraseRoute } from '@/lib/web/erase-route';

export const POST = eraseRoute('source', 'Erase a source, with its articles');
