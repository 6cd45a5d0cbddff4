import { eraseRoute } from '@/lib/web/erase-route';

export const POST = eraseRoute('original', 'Erase these bytes from every holder, with all that was derived from them');
