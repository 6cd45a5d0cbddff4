export { default } from '../../setup/[secret]/page';
