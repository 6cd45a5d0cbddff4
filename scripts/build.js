import { buildCommand, buildSite } from './steps.js';

buildCommand();
buildSite();
